import clsx from 'clsx';
import { ImageIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Picture } from '@/components/ui/picture';
import { TitleCard } from '@/components/ui/title-card';
import type { ThumbnailWidth } from '@/lib/client/paths';
import { titleCardOf } from '@/lib/rules/episodes/title-card';
import type { Shot } from '@/lib/series/episodes/episode.contract';

interface FrameProps {
  shot: Shot;
  /** A picture to show in place of the kept one. */
  uri?: string;
  alt?: string;
  width: ThumbnailWidth;
  className: string;
}

/** A shot's kept frame, or the place where it will be. */
export function Frame({
  shot,
  uri = shot.frameUri,
  alt = '',
  width,
  className,
}: FrameProps): ReactNode {
  if (uri)
    return <Picture uri={uri} alt={alt} width={width} className={clsx('bg-well', className)} />;
  const words = titleCardOf(shot);
  if (words !== undefined) return <TitleCard words={words} className={className} />;
  const hasWords = width > 160;
  return (
    <span
      className={clsx(
        'flex flex-col items-center justify-center gap-1.5 bg-well text-[13px] text-muted',
        className,
      )}
    >
      <ImageIcon
        // On a phone's narrow card it would lie under the badges.
        className={clsx('size-1/5 min-h-4 min-w-4 opacity-50', hasWords && 'max-sm:hidden')}
        strokeWidth={1}
      />
      {hasWords && 'No frame yet'}
    </span>
  );
}
