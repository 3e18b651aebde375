import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/notice';
import { useCanEdit } from '@/lib/client/session';
import { AttentionCount } from './attention-count';
import { DeskEntry } from './desk-entry';
import { DismissButton } from './dismiss-button';
import { useAttention } from './use-attention';

/** Few at first, so that a bad night does not push the list off the screen. */
const FIRST_SHOWN = 3;
const MORE_SHOWN = 10;

export function AttentionDesk(): ReactNode {
  const { pages, jobs } = useAttention();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const canEdit = useCanEdit();
  if (jobs.length === 0) return null;
  const failedIds = jobs.filter(({ status }) => status === 'failed').map(({ jobId }) => jobId);

  function showMore(): void {
    setShown(shown + MORE_SHOWN);
    if (shown + MORE_SHOWN > jobs.length && pages.hasNextPage) void pages.fetchNextPage();
  }

  return (
    <section aria-labelledby="desk" className="flex flex-col gap-3">
      <div className="flex min-h-8 items-center justify-between gap-3">
        <div className="flex items-center gap-2">
          <h2 id="desk" className="text-base font-semibold">
            Needs attention
          </h2>
          <AttentionCount />
        </div>
        {canEdit && failedIds.length > 1 && (
          <DismissButton jobIds={failedIds} label={`Dismiss ${failedIds.length} failed`} />
        )}
      </div>
      <ul className="divide-y card">
        {jobs.slice(0, shown).map((job) => (
          <DeskEntry key={job.jobId} job={job} />
        ))}
      </ul>
      {pages.isFetchNextPageError && <ErrorNotice error={pages.error} />}
      {(jobs.length > shown || pages.hasNextPage) && (
        <Button
          size="small"
          className="self-center"
          busy={pages.isFetchingNextPage}
          onClick={showMore}
        >
          Show more that need attention
        </Button>
      )}
    </section>
  );
}
