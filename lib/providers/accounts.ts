import type { Queries } from '@/lib/platform/database/connection';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import type { Settings } from '@/lib/platform/settings';
import {
  descriptorOf,
  PROVIDER_NAMES,
  type AccountField,
  type ProviderName,
} from '@/lib/rules/providers';

/** How a provider is reached. One account's key is never sent to another's address. */
export interface Account {
  key?: string;
  baseUrl?: string;
  /** What a named account serves. Any other serves all that its provider does. */
  kinds?: string[];
  savedAt?: Date;
  /** Its key was encrypted under another secret. */
  unreadable?: boolean;
}

/** By their ids. */
export type Accounts = Record<string, Account>;

export function isComplete(provider: ProviderName, account: Account): boolean {
  return descriptorOf(provider).account?.needs.some((field) => account[field]) ?? true;
}

export function accountsInSettings(settings: Settings): Accounts {
  const valueOf = (field?: AccountField): string | undefined =>
    (settings as Record<string, unknown>)[field?.setting ?? ''] as string | undefined;
  return Object.fromEntries(
    PROVIDER_NAMES.map((provider) => {
      const { key, baseUrl } = descriptorOf(provider).account ?? {};
      return [provider, { key: valueOf(key), baseUrl: valueOf(baseUrl) }];
    }),
  );
}

/** A key opens only for the address that it was entered with. */
function purposeOf(provider: string, baseUrl: string | null): string {
  return `provider ${provider} ${baseUrl ?? ''}`;
}

export async function readStoredAccounts(db: Queries, secret: string): Promise<Accounts> {
  const rows = await db.providerAccount.findMany({ orderBy: { provider: 'asc' } });
  return Object.fromEntries(
    rows.map(({ provider, encryptedKey, baseUrl, kinds, updatedAt }) => {
      const key = encryptedKey
        ? decrypt(secret, purposeOf(provider, baseUrl), encryptedKey)
        : undefined;
      const account: Account = {
        key: key ?? undefined,
        baseUrl: baseUrl ?? undefined,
        kinds: kinds.length > 0 ? kinds : undefined,
        savedAt: updatedAt,
        unreadable: key === null,
      };
      return [provider, account];
    }),
  );
}

export async function storeAccount(
  db: Queries,
  secret: string,
  provider: string,
  account: Account,
): Promise<void> {
  const baseUrl = account.baseUrl ?? null;
  const encryptedKey = account.key
    ? encrypt(secret, purposeOf(provider, baseUrl), account.key)
    : null;
  const row = { provider, baseUrl, encryptedKey, kinds: account.kinds ?? [] };
  await db.providerAccount.upsert({ where: { provider }, create: row, update: row });
}
