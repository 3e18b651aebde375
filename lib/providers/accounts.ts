import type { Queries } from '@/lib/platform/database/connection';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import type { Settings } from '@/lib/platform/settings';
import type { ProviderName } from './catalog/model.contract';

/** How a provider is reached. The two are never mixed with another account's. */
export interface Account {
  key?: string;
  baseUrl?: string;
  savedAt?: Date;
  /** Its key was encrypted under another secret. */
  unreadable?: boolean;
}

export type Accounts = Partial<Record<ProviderName, Account>>;

export function accountsInSettings(settings: Settings): Required<Accounts> {
  return {
    sketch: {},
    openai: { key: settings.OPENAI_API_KEY, baseUrl: settings.OPENAI_BASE_URL },
    gemini: { key: settings.GEMINI_API_KEY, baseUrl: settings.GEMINI_BASE_URL },
    fal: { key: settings.FAL_KEY, baseUrl: settings.FAL_BASE_URL },
    comfyui: { key: settings.COMFYUI_API_KEY, baseUrl: settings.COMFYUI_URL },
  };
}

/** A key opens only for the address that it was entered with. */
function purposeOf(provider: string, baseUrl: string | null): string {
  return `provider ${provider} ${baseUrl ?? ''}`;
}

export async function readStoredAccounts(db: Queries, secret: string): Promise<Accounts> {
  const rows = await db.providerAccount.findMany();
  return Object.fromEntries(
    rows.map(({ provider, encryptedKey, baseUrl, updatedAt }) => {
      const key = encryptedKey
        ? decrypt(secret, purposeOf(provider, baseUrl), encryptedKey)
        : undefined;
      const account: Account = {
        key: key ?? undefined,
        baseUrl: baseUrl ?? undefined,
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
  provider: ProviderName,
  account: Account,
): Promise<void> {
  const baseUrl = account.baseUrl ?? null;
  const encryptedKey = account.key
    ? encrypt(secret, purposeOf(provider, baseUrl), account.key)
    : null;
  const row = { provider, baseUrl, encryptedKey };
  await db.providerAccount.upsert({ where: { provider }, create: row, update: row });
}
