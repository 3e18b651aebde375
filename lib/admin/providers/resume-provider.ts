import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { resumeProviderContract } from './resume-provider.contract';

export const resumeProvider = defineOperation(
  resumeProviderContract,
  async ({ db, dispatcher }: PurchaseServices, _call, { provider }) => {
    const { count } = await db.providerPause.deleteMany({ where: { provider } });
    dispatcher.wake();
    return { wasPaused: count > 0 };
  },
);
