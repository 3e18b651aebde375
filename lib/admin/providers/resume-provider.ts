import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { announceProviders } from '@/lib/providers/announce-providers';
import { resumeProviderContract } from './resume-provider.contract';

export const resumeProvider = defineOperation(
  resumeProviderContract,
  async ({ db, events, dispatcher }: PurchaseServices, _call, { provider }) => {
    const { count } = await db.providerPause.deleteMany({ where: { provider } });
    dispatcher.wake();
    await announceProviders({ db, events });
    return { wasPaused: count > 0 };
  },
);
