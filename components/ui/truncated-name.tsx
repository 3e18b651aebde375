import type { ReactNode } from 'react';
import { splitMark } from '@/lib/rules/names';

/** A name on one line. Truncation spares the suffix that tells equal names apart. */
export function TruncatedName({ children }: { children: string }): ReactNode {
  const [name, mark] = splitMark(children);
  return (
    <bdi className="flex max-w-full min-w-0">
      <span className="truncate">{name}</span>
      {mark && <span className="shrink-0 whitespace-pre">{mark}</span>}
    </bdi>
  );
}
