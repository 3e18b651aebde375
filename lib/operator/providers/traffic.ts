import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { announceProviders } from '@/lib/providers/announce-providers';
import { pauseByHand } from '@/lib/providers/pauses';
import { AppError, invalidField } from '@/lib/rules/errors';
import type { AccountName } from '@/lib/rules/providers';
import { requireAccountId } from './accounts';
import {
  pauseProviderContract,
  resumeProviderContract,
  setProviderConcurrencyContract,
} from './traffic.contract';

/** With a mistyped name, an administrator would think that the account's spending had stopped. */
async function requireKnownAccount(db: Queries, name: AccountName): Promise<string> {
  const provider = requireAccountId(name);
  if (!name.account || (await db.providerAccount.count({ where: { provider } }))) return provider;
  throw new AppError('not_found', `There is no compatible account "${name.account}".`, {
    next: 'Take its name from list_providers.',
  });
}

export const pauseProvider = defineOperation(
  pauseProviderContract,
  async ({ db, events }: Platform, _call, { reason, ...name }) => {
    const provider = await requireKnownAccount(db, name);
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
    const provider = await requireKnownAccount(db, name);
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
