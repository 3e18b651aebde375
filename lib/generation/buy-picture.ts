import { admitWork } from '@/lib/jobs/admit-work';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { orderOf } from '@/lib/jobs/job-row';
import type { Job } from '@/lib/jobs/job.contract';
import { readOnlyJob, requirePictureOrOpen } from '@/lib/jobs/read-work';
import type { Call } from '@/lib/platform/caller';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import { readCatalog } from '@/lib/providers/catalog';
import { picturePurchase, withoutDefaults, type PictureRequest } from './picture-purchase';

interface Terms {
  operation: string;
  requestId?: string;
  waitSeconds?: number;
}

/** Buys one picture, and by default waits for it only on a `sync` model. */
export async function buyPicture(
  services: PurchaseServices,
  call: Call,
  { waitSeconds, ...terms }: Terms,
  request: PictureRequest,
): Promise<Job> {
  const { db, providers } = services;
  const admission = await admitWork(services, call.caller, {
    ...terms,
    input: withoutDefaults(request),
    freeze: async (tx) => [
      await picturePurchase(tx, call.caller, await readCatalog(tx, providers), request),
    ],
  });
  const defaultWait = async (): Promise<number> => {
    const job = await db.job.findFirstOrThrow({
      where: { workId: admission.workId },
      select: { order: true },
    });
    return orderOf(job).model.mode === 'sync' ? DEFAULT_WAIT_SECONDS : 0;
  };
  return requirePictureOrOpen(
    await readOnlyJob(services, call, admission, waitSeconds ?? (await defaultWait())),
  );
}
