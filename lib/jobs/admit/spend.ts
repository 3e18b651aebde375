import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { PurchaseServices } from '../run/dispatcher';
import { announceJob } from '../state/record-report';
import type { Purchase } from './purchase';
import { recordSketchUses } from './reference-uses';
import { Till, type Line, type NewWork } from './till';

/** Queues jobs and holds their price: all of them, or none. Returns their ids, in order. */
export type Buy = (
  work: NewWork | string,
  purchases: Purchase[],
  maxCredits?: number,
) => Promise<string[]>;

/** Call it after the commit. */
export async function announceBought(services: PurchaseServices, jobs: Line[]): Promise<void> {
  await recordSketchUses(services, jobs);
  for (const job of jobs) announceJob(services, job);
  if (jobs.length > 0) services.dispatcher.wakeHere();
}

/** For a request that writes rows of its own beside its jobs. It may call `buy` once. */
export async function spend<Result>(
  services: PurchaseServices,
  caller: Caller,
  admit: (tx: Queries, buy: Buy) => Promise<Result>,
): Promise<Result> {
  let bought: Line[] = [];
  const result = await services.db.$transaction(async (tx) => {
    const till = await Till.open(tx, services, caller);
    return admit(tx, async (work, purchases, maxCredits) => {
      bought = (await till.add(work, purchases, maxCredits)).jobs;
      await till.close();
      return bought.map(({ id }) => id);
    });
  });
  await announceBought(services, bought);
  return result;
}
