import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { announceProviders } from '@/lib/providers/announce-providers';
import { endAutomaticPause } from '@/lib/providers/pauses';
import { removeProviderAccountContract } from './remove-provider-account.contract';

export const removeProviderAccount = defineOperation(
  removeProviderAccountContract,
  async ({ db, events, dispatcher }: PurchaseServices, _call, { provider }) => {
    const { count } = await db.providerAccount.deleteMany({ where: { provider } });
    // Such a pause was about the account that is now gone.
    if (count > 0) await endAutomaticPause(db, provider);
    dispatcher.sweep();
    await announceProviders({ db, events });
    return { wasStored: count > 0 };
  },
);
