import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Picture } from '@/components/ui/picture';
import { paths } from '@/lib/client/paths';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { KeepButtons } from './keep-buttons';
import type { Keeping } from './use-keep';

const CAPTION_CLASS = 'min-w-0 *:block *:truncate';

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
  const { number, image, jobId } = candidate;
  const caption = (
    <>
      <span className="text-[13px] font-medium">Option {number}</span>
      <span className="text-xs text-muted">{modelLabel}</span>
    </>
  );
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
        {jobId ? (
          <Link
            href={paths.job(jobId)}
            prefetch={false}
            title="See its prompt and what it cost"
            className={clsx(CAPTION_CLASS, 'hover:underline')}
          >
            {caption}
          </Link>
        ) : (
          <p className={CAPTION_CLASS}>{caption}</p>
        )}
        <KeepButtons candidate={candidate} keeping={keeping} />
      </div>
    </li>
  );
}
