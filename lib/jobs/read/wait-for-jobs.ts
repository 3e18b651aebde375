import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '@/lib/platform/caller';
import { grouped } from '@/lib/platform/database/grouped';
import { UNDER_WAY, type JobStatus } from '@/lib/rules/job-status';
import type { PurchaseServices } from '../run/dispatcher';

/** The event of another process may be lost, with that process or with a connection. */
const RECHECK_EVERY_MS = 1000;
/** How long a wait gives a provider to answer a last look, and how many it asks about. */
const LAST_LOOK_MS = 3000;
const MAX_LAST_LOOKS = 20;

interface Awaited {
  workIds: string[];
  /** Default: all the jobs of those works. */
  jobIds?: string[];
}

/** The status of each awaited job, by its id. */
type Statuses = Map<string, JobStatus>;

function isAwaited({ workIds, jobIds }: Awaited, workId: string, jobId: string): boolean {
  return workIds.includes(workId) && (jobIds?.includes(jobId) ?? true);
}

function tellProgress({ onProgress }: Call, statuses: Statuses): void {
  const ended = [...statuses.values()].filter((status) => !UNDER_WAY.includes(status)).length;
  onProgress?.(ended, statuses.size, `Drawing: ${ended} of ${statuses.size} finished.`);
}

const readStatuses = grouped(async (db, waits: Awaited[]): Promise<Statuses[]> => {
  const jobs = await db.job.findMany({
    where: { workId: { in: waits.flatMap(({ workIds }) => workIds) } },
    select: { id: true, workId: true, status: true },
  });
  return waits.map(
    (awaited) =>
      new Map(
        jobs
          .filter(({ id, workId }) => isAwaited(awaited, workId, id))
          .map(({ id, status }) => [id, status]),
      ),
  );
});

async function waitWhileUnderWay(
  { db, events, closing }: PurchaseServices,
  call: Call,
  awaited: Awaited,
  endAt: number,
): Promise<Statuses> {
  let statuses: Statuses | undefined;
  /** What events have said since the last read began, which is at least as new as that read. */
  const heard: Statuses = new Map();
  const latest = (): Statuses => new Map([...(statuses ?? []), ...heard]);
  const isUnderWay = (): boolean =>
    !statuses || [...latest().values()].some((one) => UNDER_WAY.includes(one));
  let wake = (): void => {};
  const unsubscribe = events.subscribe(call.caller.workspaceId, (event) => {
    if (event.type !== 'job' || !isAwaited(awaited, event.workId, event.jobId)) return;
    heard.set(event.jobId, event.status as JobStatus);
    if (!isUnderWay()) wake();
  });
  const goesOn = (): boolean =>
    isUnderWay() && Date.now() < endAt && !call.signal.aborted && !closing.aborted;
  const onGone = (): void => wake();
  call.signal.addEventListener('abort', onGone);
  let timer: NodeJS.Timeout | undefined;
  try {
    do {
      heard.clear();
      // A wait outlasts a restart of the database.
      statuses = await readStatuses(db, awaited).catch(() => undefined);
      if (!goesOn()) break;
      if (statuses) tellProgress(call, latest());
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, Math.min(RECHECK_EVERY_MS, endAt - Date.now()));
      });
      clearTimeout(timer);
    } while (goesOn());
    return latest();
  } finally {
    unsubscribe();
    call.signal.removeEventListener('abort', onGone);
  }
}

/** Resolves when none of the jobs is under way, the time is up, or the caller has gone. */
export async function waitForJobs(
  services: PurchaseServices,
  call: Call,
  awaited: Awaited,
  waitSeconds: number,
): Promise<void> {
  if (waitSeconds === 0) return;
  const endAt = Date.now() + waitSeconds * 1000;
  const atProviders = [...(await waitWhileUnderWay(services, call, awaited, endAt))]
    .filter(([, status]) => status === 'ambiguous' || status === 'submitted')
    .slice(0, MAX_LAST_LOOKS);
  if (atProviders.length === 0 || call.signal.aborted) return;
  // One more look often finds the result, or the request at its provider.
  const looks = Promise.all(atProviders.map(([id]) => services.dispatcher.observe(id)));
  await Promise.race([looks, sleep(LAST_LOOK_MS, undefined, { ref: false })]);
  await waitWhileUnderWay(services, call, awaited, endAt);
}
