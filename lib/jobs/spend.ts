import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { PurchaseServices } from './dispatcher';
import type { Purchase } from './purchase';
import { announceJob, type JobNews } from './record-report';
import { Till, type NewWork } from './till';

/** Queues jobs and holds their price: all of them, or none. Returns their ids, in order. */
export type Buy = (work: NewWork | string, purchases: Purchase[]) => Promise<string[]>;

/** Call it after the commit. */
export function announceBought(services: PurchaseServices, jobs: JobNews[]): void {
  for (const job of jobs) announceJob(services, job);
  if (jobs.length > 0) services.dispatcher.wakeHere();
}

/** For a request that writes rows of its own beside its jobs. It may call `buy` once. */
export async function spend<Result>(
  services: PurchaseServices,
  caller: Caller,
  admit: (tx: Queries, buy: Buy) => Promise<Result>,
): Promise<Result> {
  let bought: JobNews[] = [];
  const result = await services.db.$transaction(async (tx) => {
    const till = await Till.open(tx, services, caller);
    return admit(tx, async (work, purchases) => {
      bought = (await till.add(work, purchases)).jobs;
      await till.close();
      return bought.map(({ id }) => id);
    });
  });
  announceBought(services, bought);
  return result;
}
