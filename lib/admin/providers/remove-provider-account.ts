import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { endAutomaticPause } from '@/lib/providers/pauses';
import { removeProviderAccountContract } from './remove-provider-account.contract';

export const removeProviderAccount = defineOperation(
  removeProviderAccountContract,
  async ({ db, dispatcher }: PurchaseServices, _call, { provider }) => {
    const { count } = await db.providerAccount.deleteMany({ where: { provider } });
    // Such a pause was about the account that is now gone.
    if (count > 0) await endAutomaticPause(db, provider);
    dispatcher.sweep();
    return { wasStored: count > 0 };
  },
);
