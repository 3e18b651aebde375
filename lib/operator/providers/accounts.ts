import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { digestOf } from '@/lib/platform/ids';
import {
  accountsInSettings,
  readStoredAccounts,
  storeAccount,
  type Account,
} from '@/lib/providers/accounts';
import { announceProviders } from '@/lib/providers/announce-providers';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import type { ProviderName } from '@/lib/providers/catalog/model.contract';
import { endAutomaticPause } from '@/lib/providers/pauses';
import { invalidField } from '@/lib/rules/errors';
import {
  removeProviderAccountContract,
  saveProviderAccountContract,
  testProviderContract,
} from './accounts.contract';

/** Ties a test's outcome to what was tested. With the secret in it, it is no help in guessing a key. */
export function accountDigestOf(secret: string, { key, baseUrl }: Account): string {
  return digestOf([secret, key, baseUrl]);
}

function requireComplete(provider: ProviderName, { key, baseUrl }: Account): void {
  if (provider === 'sketch') throw invalidField('provider', 'is built in, and needs no account');
  if (provider === 'comfyui') {
    if (!baseUrl) throw invalidField('baseUrl', 'is required');
  } else if (!key && !(provider === 'openai' && baseUrl)) {
    throw invalidField('key', 'is required');
  }
}

export const saveProviderAccount = defineOperation(
  saveProviderAccountContract,
  async (
    { db, events, secret, dispatcher }: PurchaseServices,
    _call,
    { provider, key, baseUrl },
  ) => {
    const account = { key, baseUrl: baseUrl?.replace(/\/+$/, '') };
    requireComplete(provider, account);
    await db.$transaction(async (tx) => {
      await storeAccount(tx, secret, provider, account);
      await endAutomaticPause(tx, provider);
    });
    dispatcher.wake();
    await announceProviders({ db, events });
    return {};
  },
);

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

export const testProvider = defineOperation(
  testProviderContract,
  async ({ db, providers, secret, settings }: ProviderServices, _call, { provider }) => {
    const account =
      (await readStoredAccounts(db, secret))[provider] ?? accountsInSettings(settings)[provider];
    const adapter = (await providers.read(db))[provider];
    if (!adapter) return { ok: false, problem: 'This provider is not set up.' };
    const problem = await adapter.check?.();
    const row = {
      provider,
      accountDigest: accountDigestOf(secret, account),
      problem: problem ?? null,
    };
    await db.providerTest.upsert({ where: { provider }, create: row, update: row });
    return { ok: !problem, problem };
  },
);
