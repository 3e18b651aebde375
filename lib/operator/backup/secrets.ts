import { randomBytes, scrypt } from 'node:crypto';
import type { Queries } from '@/lib/platform/database/connection';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import { readStoredAccounts, storeAccount } from '@/lib/providers/accounts';
import { encryptSigningSecret, readWebhook } from '../webhook/webhook';
import type { Manifest } from './backup-file';

type Sealed = NonNullable<Manifest['sealedSecret']>;

const PURPOSE = 'backup';
/** Part of the file format. Whoever has the file can guess at leisure, so each guess takes 128 MB. */
const COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

export function deriveKey(passphrase: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(passphrase.normalize('NFKC'), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function sealSecret(secret: string, passphrase: string): Promise<Sealed> {
  const salt = randomBytes(16).toString('hex');
  const key = await deriveKey(passphrase, salt);
  return { salt, encrypted: encrypt(key.toString('hex'), PURPOSE, secret) };
}

/** Null for another passphrase. */
export async function unsealSecret(sealed: Sealed, passphrase: string): Promise<string | null> {
  const key = await deriveKey(passphrase, sealed.salt);
  return decrypt(key.toString('hex'), PURPOSE, sealed.encrypted);
}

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
