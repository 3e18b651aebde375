import { admitWork } from '@/lib/jobs/admit/admit-work';
import type { Job } from '@/lib/jobs/job.contract';
import { readOnlyJob, requirePictureOrOpen } from '@/lib/jobs/read/read-work';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { orderOf, type Order } from '@/lib/jobs/state/job-row';
import type { Call } from '@/lib/platform/caller';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import { picturePurchase, withoutDefaults, type PictureRequest } from './picture-purchase';

interface Terms {
  operation: string;
  requestId?: string;
  waitSeconds?: number;
  maxCredits?: number;
}

/** Buys one picture, and by default waits for it only on a `sync` model. */
export async function buyPicture(
  services: PurchaseServices,
  call: Call,
  { waitSeconds, ...terms }: Terms,
  request: PictureRequest,
): Promise<Job> {
  let order: Order | undefined;
  const admission = await admitWork(services, call.caller, {
    ...terms,
    input: withoutDefaults(request),
    async freeze(tx, catalog) {
      const purchase = await picturePurchase(tx, call.caller, catalog, request);
      order = purchase.order;
      return [purchase];
    },
  });
  const defaultWait = async (): Promise<number> => {
    const where = { workId: admission.workId };
    order ??= orderOf(await services.db.job.findFirstOrThrow({ where, select: { order: true } }));
    return order.model.mode === 'sync' ? DEFAULT_WAIT_SECONDS : 0;
  };
  return requirePictureOrOpen(
    await readOnlyJob(services, call, admission, waitSeconds ?? (await defaultWait())),
  );
}
