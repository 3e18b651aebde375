import type { Call } from '@/lib/platform/caller';
import type { Platform } from '@/lib/platform/platform';
import type { JobStatus } from './job.contract';

/** Another process may finish the job, and its events do not reach this one. */
const RECHECK_EVERY_MS = 1000;

/** An `ambiguous` job is open too, but may stay so for a quarter of an hour. */
const WORTH_WAITING_FOR: JobStatus[] = ['queued', 'submitting', 'submitted', 'fetched'];

/** Resolves when no job of the work is under way, the time is up, or the caller has gone. */
export async function waitForJobs(
  { db, events, closing }: Platform,
  { caller, signal }: Call,
  where: { workId: string },
  waitSeconds: number,
): Promise<void> {
  const endAt = Date.now() + waitSeconds * 1000;
  const over = (): boolean => Date.now() >= endAt || signal.aborted || closing.aborted;
  let wake = (): void => {};
  const unsubscribe = events.subscribe(caller.workspaceId, (event) => {
    if (event.type !== 'job' || event.workId !== where.workId) return;
    if (!WORTH_WAITING_FOR.some((status) => status === event.status)) wake();
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    while (!over()) {
      // Made before the query, so that an event during the query is not missed.
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, Math.min(RECHECK_EVERY_MS, endAt - Date.now()));
      });
      if ((await db.job.count({ where: { ...where, status: { in: WORTH_WAITING_FOR } } })) === 0)
        return;
      await woken;
      clearTimeout(timer);
    }
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}
