import { admitWork, type WorkRequest } from '@/lib/jobs/admit/admit-work';
import type { Purchase } from '@/lib/jobs/admit/purchase';
import type { Job } from '@/lib/jobs/job.contract';
import { orderOf, type Order } from '@/lib/jobs/kinds/kinds';
import { readOnlyJob, requireResultOrOpen } from '@/lib/jobs/read/read-work';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Call } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import type { Catalog } from '@/lib/providers/catalog/catalog';

export interface Terms extends Pick<WorkRequest, 'operation' | 'requestId' | 'maxCredits'> {
  waitSeconds?: number;
}

/** Buys one job, and by default waits for it only on a `sync` model. */
export async function buyOne(
  services: PurchaseServices,
  call: Call,
  { waitSeconds, ...terms }: Terms & Pick<WorkRequest, 'input'>,
  decide: (tx: Queries, catalog: Catalog) => Promise<Purchase>,
): Promise<Job> {
  let order: Order | undefined;
  const admission = await admitWork(services, call.caller, {
    ...terms,
    async freeze(tx, catalog) {
      const purchase = await decide(tx, catalog);
      order = purchase.order;
      return [purchase];
    },
  });
  const defaultWait = async (): Promise<number> => {
    const where = { workId: admission.workId };
    order ??= orderOf(await services.db.job.findFirstOrThrow({ where }));
    return order.model.mode === 'sync' ? DEFAULT_WAIT_SECONDS : 0;
  };
  return requireResultOrOpen(
    await readOnlyJob(services, call, admission, waitSeconds ?? (await defaultWait())),
  );
}
