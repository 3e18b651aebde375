import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { countOf, formatDuration } from '@/lib/client/format';
import { useNow } from '@/lib/client/use-now';
import { isOpen, type Job, type OpenStatus } from '@/lib/jobs/job.contract';
import { StatusTile } from './status-tile';

const TITLES: Record<OpenStatus, string> = {
  queued: 'Waiting for its turn',
  submitting: 'Drawing',
  submitted: 'Drawing',
  fetched: 'Storing the picture',
  ambiguous: 'No clear answer yet',
};

/** The bar is an estimate, so it never claims to be done. */
const FULLEST_BAR = 0.95;
/** Below this, a job that overruns its estimate is still normal. */
const PATIENCE_MS = 5_000;

export function JobTile({ job, onDismiss }: { job: Job; onDismiss: () => void }): ReactNode {
  const price = countOf(job.priceCredits, 'credit');
  if (job.status === 'ambiguous') {
    return (
      <StatusTile mood="unsure" title={TITLES.ambiguous} money={`${price} held`}>
        We can’t tell whether the provider took this. You have not been charged, and the credits
        come back if no picture arrives.
      </StatusTile>
    );
  }
  if (isOpen(job.status)) {
    return (
      <StatusTile mood="working" title={TITLES[job.status]} money={`${price} held`}>
        <Elapsed job={job} />
      </StatusTile>
    );
  }
  return (
    <StatusTile
      mood="failed"
      title={job.status === 'cancelled' ? 'Cancelled' : 'This picture was not drawn'}
      money={job.charged ? `${price} charged` : 'You were not charged'}
      actions={
        <Button variant="ghost" size="small" onClick={onDismiss}>
          Dismiss
        </Button>
      }
    >
      <p className="line-clamp-6" title={job.error?.message}>
        {job.error?.message}
      </p>
      <p className="mt-2">You can generate again.</p>
    </StatusTile>
  );
}

function Elapsed({ job: { createdAt, expectedMs } }: { job: Job }): ReactNode {
  const elapsedMs = Math.max(0, useNow(1_000) - Date.parse(createdAt));
  const expected = formatDuration(Math.max(expectedMs, 1_000));
  const isLate = elapsedMs > Math.max(expectedMs, PATIENCE_MS);
  return (
    <>
      <div className="mx-auto my-2 h-1 w-32 overflow-hidden rounded-full bg-ink/10">
        <div
          className="h-full bg-accent transition-[width] duration-1000 ease-linear"
          style={{ width: `${100 * Math.min(elapsedMs / expectedMs, FULLEST_BAR)}%` }}
        />
      </div>
      <p className="tabular-nums">
        {formatDuration(elapsedMs)} {isLate ? `· usually ${expected}` : `of about ${expected}`}
      </p>
    </>
  );
}
