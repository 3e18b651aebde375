import { join } from 'node:path';
import { readOrCreateRandomValue, readIfPresent } from './files';
import { sha256 } from './ids';
import type { Settings } from './settings';

function secretFile(settings: Settings): string {
  return join(settings.FLOW_STUDIO_DATA_DIR, 'auth-secret');
}

/** The studio's secret, made on first use. */
export async function keptSecret(settings: Settings): Promise<string> {
  return settings.AUTH_SECRET ?? readOrCreateRandomValue(secretFile(settings));
}

export async function findSecret(settings: Settings): Promise<string | undefined> {
  return settings.AUTH_SECRET ?? (await readIfPresent(secretFile(settings)))?.toString().trim();
}

/** What the database knows the secret by. */
export function secretDigest(secret: string): string {
  return sha256(`installation:${secret}`);
}
