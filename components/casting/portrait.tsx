import { MapPin, Package, Palette, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Picture } from '@/components/ui/picture';
import type { DesignKind } from '@/lib/assets/image.contract';

const KIND_ICONS = { character: UserRound, location: MapPin, prop: Package, style: Palette };

/** A kept picture, or the place where it will be. */
export function Portrait({
  kind,
  uri,
  alt,
}: {
  kind: DesignKind;
  uri: string;
  alt: string;
}): ReactNode {
  const shape = kind === 'location' || kind === 'style' ? 'aspect-video' : 'aspect-square';
  if (uri) return <Picture uri={uri} alt={alt} width={320} className={`${shape} w-full bg-well`} />;
  const Icon = KIND_ICONS[kind];
  return (
    <span
      className={`${shape} flex w-full flex-col items-center justify-center gap-2 overflow-hidden bg-well p-2 text-center text-[13px] text-muted`}
    >
      <Icon className="size-1/4 opacity-50" strokeWidth={1} />
      No reference yet
    </span>
  );
}
