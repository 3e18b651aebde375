import clsx from 'clsx';
import type { ReactNode } from 'react';
import { titleSizeOf } from '@/lib/rules/episodes/title-card';

export function TitleCard({ words, className }: { words: string; className: string }): ReactNode {
  return (
    <span
      className={clsx('[container-type:size] block overflow-hidden bg-black text-white', className)}
    >
      <span className="flex size-full items-center justify-center px-[8cqw]">
        <span
          dir="auto"
          style={{ fontSize: `${titleSizeOf(words)}cqmin` }}
          className="min-w-0 text-center leading-[1.4] font-bold wrap-break-word whitespace-pre-line"
        >
          {words}
        </span>
      </span>
    </span>
  );
}
