import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '@/lib/platform/caller';
import type { Prisma } from '@/prisma/client/client';
import type { PurchaseServices } from './dispatcher';
import { UNDER_WAY } from './job.contract';

/** The event of another process may be lost, with that process or with a connection. */
const RECHECK_EVERY_MS = 1000;
/** How long a wait gives a provider to answer a last look, and how many it asks about. */
const LAST_LOOK_MS = 3000;
const MAX_LAST_LOOKS = 20;

interface Awaited {
  where: Prisma.JobWhereInput;
  /** The works that these jobs belong to, whose events end the wait early. */
  workIds: string[];
}

/** Resolves with whether every job has ended. */
async function waitWhileUnderWay(
  { db, events, closing }: PurchaseServices,
  call: Call,
  { where, workIds }: Awaited,
  endAt: number,
): Promise<boolean> {
  let wake = (): void => {};
  const unsubscribe = events.subscribe(call.caller.workspaceId, (event) => {
    if (event.type !== 'job' || !workIds.includes(event.workId)) return;
    if (!UNDER_WAY.some((status) => status === event.status)) wake();
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    while (Date.now() < endAt && !call.signal.aborted && !closing.aborted) {
      // Made before the query, so that an event during the query is not missed.
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, Math.min(RECHECK_EVERY_MS, endAt - Date.now()));
      });
      // A wait outlasts a restart of the database.
      const statuses = await db.job.groupBy({ by: ['status'], where }).catch(() => null);
      if (statuses && !statuses.some(({ status }) => UNDER_WAY.includes(status))) {
        return statuses.every(({ status }) => status !== 'ambiguous');
      }
      await woken;
      clearTimeout(timer);
    }
    return false;
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}

/** Resolves when none of the jobs is under way, the time is up, or the caller has gone. */
export async function waitForJobs(
  services: PurchaseServices,
  call: Call,
  awaited: Awaited,
  waitSeconds: number,
): Promise<void> {
  const endAt = Date.now() + waitSeconds * 1000;
  if (
    waitSeconds === 0 ||
    (await waitWhileUnderWay(services, call, awaited, endAt)) ||
    call.signal.aborted
  )
    return;
  // One more look often finds the picture, or the request at its provider.
  const atProviders = await services.db.job.findMany({
    where: { AND: [awaited.where, { status: { in: ['ambiguous', 'submitted'] } }] },
    select: { id: true },
    take: MAX_LAST_LOOKS,
  });
  const looks = Promise.all(atProviders.map(({ id }) => services.dispatcher.observe(id)));
  await Promise.race([looks, sleep(LAST_LOOK_MS, undefined, { ref: false })]);
  await waitWhileUnderWay(services, call, awaited, endAt);
}
