import { UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Picture } from '@/components/ui/picture';

/** A kept picture, or the place where it will be. */
export function Portrait({ uri, alt }: { uri: string; alt: string }): ReactNode {
  if (uri)
    return <Picture uri={uri} alt={alt} width={320} className="aspect-square w-full bg-well" />;
  return (
    <span className="flex aspect-square flex-col items-center justify-center gap-2 bg-well p-2 text-center text-[13px] text-muted">
      <UserRound className="size-1/4 opacity-50" strokeWidth={1} />
      No reference yet
    </span>
  );
}
