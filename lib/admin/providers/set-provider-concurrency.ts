import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/platform/errors';
import { setProviderConcurrencyContract } from './set-provider-concurrency.contract';

export const setProviderConcurrency = defineOperation(
  setProviderConcurrencyContract,
  async ({ db, settings, dispatcher }: PurchaseServices, _call, { provider, concurrency }) => {
    const most = settings.FLOW_STUDIO_CONCURRENCY;
    const where = { provider };
    if (concurrency === undefined) await db.providerLimit.deleteMany({ where });
    else if (concurrency > most)
      throw invalidField('concurrency', `can be at most ${most}, as FLOW_STUDIO_CONCURRENCY says`);
    else {
      const create = { provider, concurrency };
      await db.providerLimit.upsert({ where, create, update: { concurrency } });
    }
    dispatcher.wake();
    return {};
  },
);
