import type { Queries } from '@/lib/platform/database/connection';
import { readStoredAccounts, storeAccount } from '@/lib/providers/accounts';
import { encryptSigningSecret, readWebhook } from '../webhook/webhook';

/** Encrypts the stored secrets under the new studio's secret. Names those that it cannot read. */
export async function carrySecrets(db: Queries, from: string, to: string): Promise<string[]> {
  const unreadable: string[] = [];
  for (const [provider, account] of Object.entries(await readStoredAccounts(db, from))) {
    if (account.unreadable) unreadable.push(`the key of ${provider}`);
    else await storeAccount(db, to, provider, account);
  }
  const webhook = await readWebhook({ db, secret: from });
  if (webhook?.signingSecret) {
    const webhookSecret = encryptSigningSecret(to, webhook.signingSecret);
    await db.installation.updateMany({ data: { webhookSecret } });
  } else if (webhook) unreadable.push('the webhook');
  return unreadable;
}
