import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { digestOf } from '@/lib/platform/ids';
import {
  accountsInSettings,
  isComplete,
  readStoredAccounts,
  storeAccount,
  type Account,
} from '@/lib/providers/accounts';
import { announceProviders } from '@/lib/providers/announce-providers';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import { endAutomaticPause } from '@/lib/providers/pauses';
import { invalidField } from '@/lib/rules/errors';
import {
  accountIdOf,
  descriptorOf,
  type AccountName,
  type ProviderName,
} from '@/lib/rules/providers';
import {
  removeProviderAccountContract,
  saveProviderAccountContract,
  testProviderContract,
} from './accounts.contract';

/** Ties a test's outcome to what was tested. With the secret in it, it is no help in guessing a key. */
export function accountDigestOf(secret: string, { key, baseUrl }: Account): string {
  return digestOf([secret, key, baseUrl]);
}

/** The id of the account that a call names. */
export function requireAccountId(name: AccountName): string {
  const isNamed = descriptorOf(name.provider).account?.isNamed ?? false;
  if (isNamed === Boolean(name.account)) return accountIdOf(name);
  throw invalidField('account', isNamed ? 'is required' : 'is only for a compatible server');
}

function requireComplete(provider: ProviderName, account: Account): void {
  const fields = descriptorOf(provider).account;
  if (!fields) throw invalidField('provider', 'is built in, and needs no account');
  if (!isComplete(provider, account)) throw invalidField(fields.needs[0] ?? 'key', 'is required');
  if (Boolean(fields.isNamed) !== Boolean(account.kinds))
    throw invalidField('kinds', fields.isNamed ? 'is required' : 'is only for a compatible server');
}

export const saveProviderAccount = defineOperation(
  saveProviderAccountContract,
  async (
    { db, events, secret, dispatcher }: PurchaseServices,
    _call,
    { key, baseUrl, kinds, ...name },
  ) => {
    const provider = requireAccountId(name);
    const account = { key, kinds, baseUrl: baseUrl?.replace(/\/+$/, '') };
    requireComplete(name.provider, account);
    await db.$transaction(async (tx) => {
      await storeAccount(tx, secret, provider, account);
      await endAutomaticPause(tx, provider);
    });
    // It may serve fewer kinds than before, whose queued jobs then end.
    dispatcher.sweep();
    await announceProviders({ db, events });
    return {};
  },
);

export const removeProviderAccount = defineOperation(
  removeProviderAccountContract,
  async ({ db, events, dispatcher }: PurchaseServices, _call, name) => {
    const provider = requireAccountId(name);
    const { count } = await db.providerAccount.deleteMany({ where: { provider } });
    // Such a pause was about the account that is now gone. A named one leaves nothing to resume.
    if (count > 0) await endAutomaticPause(db, provider);
    if (name.account) await db.providerPause.deleteMany({ where: { provider } });
    dispatcher.sweep();
    await announceProviders({ db, events });
    return { wasStored: count > 0 };
  },
);

export const testProvider = defineOperation(
  testProviderContract,
  async ({ db, providers, secret, settings }: ProviderServices, _call, name) => {
    const provider = requireAccountId(name);
    const account =
      (await readStoredAccounts(db, secret))[provider] ?? accountsInSettings(settings)[provider];
    const adapter = (await providers.read(db))[provider];
    if (!adapter || !account) return { ok: false, problem: 'This provider is not set up.' };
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
