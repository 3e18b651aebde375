import type { Caller } from '@/lib/platform/caller';
import { sharedRead } from '@/lib/platform/database/grouped';
import { sha256 } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { callerOfKey, WITH_MAKER } from './api-keys';

export const MCP_PATH = '/api/mcp';

/** The audience of every access token that the studio at this address issues. */
export function audienceOf(url: string): string {
  return url + MCP_PATH;
}

async function readCaller({ db, url }: Platform, idHash: string): Promise<Caller | null> {
  const record = await db.oAuthRecord.findFirst({
    where: { kind: 'AccessToken', idHash, expiresAt: { gt: new Date() } },
    include: { key: { include: WITH_MAKER } },
  });
  if (!record) return null;
  const { aud, scope = '' } = JSON.parse(record.payload) as { aud?: string; scope?: string };
  const caller = aud === audienceOf(url) && (await callerOfKey(db, record.key));
  if (!caller) return null;
  // A client may ask for a token that can do less than its connection.
  return { ...caller, scopes: caller.scopes.filter((one) => scope.split(' ').includes(one)) };
}

/** An OAuth access token calls as its connection. Checking one needs no part of lib/oauth. */
export function findTokenCaller(platform: Platform, token: string): Promise<Caller | null> {
  const hash = sha256(token);
  return sharedRead(platform.db, `token ${hash}`, () => readCaller(platform, hash));
}
