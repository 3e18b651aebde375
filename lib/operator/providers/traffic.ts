import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { announceProviders } from '@/lib/providers/announce-providers';
import { pauseByHand } from '@/lib/providers/pauses';
import { invalidField } from '@/lib/rules/errors';
import { requireAccountId } from './accounts';
import {
  pauseProviderContract,
  resumeProviderContract,
  setProviderConcurrencyContract,
} from './traffic.contract';

export const pauseProvider = defineOperation(
  pauseProviderContract,
  async ({ db, events }: Platform, _call, { reason, ...name }) => {
    const provider = requireAccountId(name);
    await pauseByHand(db, provider, reason);
    await announceProviders({ db, events });
    return {};
  },
);

export const resumeProvider = defineOperation(
  resumeProviderContract,
  async ({ db, events, dispatcher }: PurchaseServices, _call, name) => {
    const provider = requireAccountId(name);
    const { count } = await db.providerPause.deleteMany({ where: { provider } });
    dispatcher.wake();
    await announceProviders({ db, events });
    return { wasPaused: count > 0 };
  },
);

export const setProviderConcurrency = defineOperation(
  setProviderConcurrencyContract,
  async ({ db, settings, dispatcher }: PurchaseServices, _call, { concurrency, ...name }) => {
    const provider = requireAccountId(name);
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
