import { randomBytes, scrypt } from 'node:crypto';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import type { Manifest } from './backup-file';

type Sealed = NonNullable<Manifest['sealedSecret']>;

const PURPOSE = 'backup';
/** Part of the file format. Whoever has the file can guess at leisure, so each guess takes 128 MB. */
const COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

export function stretch(passphrase: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(passphrase.normalize('NFKC'), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function sealSecret(secret: string, passphrase: string): Promise<Sealed> {
  const salt = randomBytes(16).toString('hex');
  const key = await stretch(passphrase, salt);
  return { salt, encrypted: encrypt(key.toString('hex'), PURPOSE, secret) };
}

/** Null for another passphrase. */
export async function unsealSecret(sealed: Sealed, passphrase: string): Promise<string | null> {
  const key = await stretch(passphrase, sealed.salt);
  return decrypt(key.toString('hex'), PURPOSE, sealed.encrypted);
}
