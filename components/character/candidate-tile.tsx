import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Picture } from '@/components/ui/picture';
import type { Candidate } from '@/lib/generation/list-candidates.contract';
import { KeepButtons } from './keep-buttons';
import type { Keeping } from './use-keep';

interface CandidateTileProps {
  candidate: Candidate;
  modelLabel: string | undefined;
  keeping: Keeping;
  onEnlarge: () => void;
}

export function CandidateTile({
  candidate,
  modelLabel,
  keeping,
  onEnlarge,
}: CandidateTileProps): ReactNode {
  const { number, image } = candidate;
  return (
    <li
      data-uri={image.uri}
      className={clsx(
        'animate-appear scroll-my-4 overflow-hidden card outline-offset-3 outline-ink has-[>:focus-visible]:outline-2',
        image.uri === keeping.keptUri && 'border-accent ring-1 ring-accent',
      )}
    >
      <button
        aria-label={`Enlarge option ${number}`}
        className="block w-full cursor-zoom-in outline-none"
        onClick={onEnlarge}
      >
        <Picture uri={image.uri} alt="" width={640} className="aspect-square w-full bg-well" />
      </button>
      <div className="flex h-13 items-center justify-between gap-2 pr-2.5 pl-3.5">
        <p className="min-w-0 *:block *:truncate">
          <span className="text-[13px] font-medium">Option {number}</span>
          <span className="text-xs text-muted">{modelLabel}</span>
        </p>
        <KeepButtons candidate={candidate} keeping={keeping} />
      </div>
    </li>
  );
}
