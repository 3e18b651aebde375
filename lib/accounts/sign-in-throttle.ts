import { createHmac, timingSafeEqual } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { parseCookie } from 'cookie';
import type { Database } from '@/lib/platform/database/connection';

/** Room for typing mistakes. After that each attempt doubles the pause, up to a quarter hour. */
const FREE_ATTEMPTS = 5;
const FIRST_PAUSE_SECONDS = 30;
const LONGEST_PAUSE_SECONDS = 900;
const FORGET_AFTER_MS = 24 * 3_600_000;

/** Addresses can be changed or forged, so only this many get a count of their own for an account. */
const MAX_NETWORKS = 3;

/** The count of all further networks, and of attempts that name none. */
const ANYWHERE = '';
/** The count of the browsers that have signed in to the account before. */
const KNOWN_BROWSERS = 'known browsers';

/** Where an attempt comes from. */
export interface AttemptOrigin {
  network?: string;
  isKnownBrowser?: boolean;
}

/**
 * Counts an attempt, and returns the source that it was counted for: null during a pause. Each
 * source has its own pauses, so that a stranger's guesses do not keep the owner waiting.
 */
export async function takeAttempt(
  db: Database,
  emailHash: string,
  { network, isKnownBrowser }: AttemptOrigin,
): Promise<string | null> {
  await db.signInThrottle.deleteMany({
    where: { lastAttemptAt: { lt: new Date(Date.now() - FORGET_AFTER_MS) } },
  });
  return db.$transaction(async (tx) => {
    async function count(source: string): Promise<boolean> {
      const counted = await tx.$executeRaw`
        INSERT INTO "SignInThrottle" AS t ("emailHash", source, attempts, "lastAttemptAt")
        VALUES (${emailHash}, ${source}, 1, clock_timestamp())
        ON CONFLICT ("emailHash", source)
        DO UPDATE SET attempts = t.attempts + 1, "lastAttemptAt" = clock_timestamp()
        WHERE t.attempts < ${FREE_ATTEMPTS}::int
           OR clock_timestamp() > t."lastAttemptAt" + interval '1 second' * least(
                ${FIRST_PAUSE_SECONDS}::int * 2 ^ least(t.attempts - ${FREE_ATTEMPTS}::int, 20),
                ${LONGEST_PAUSE_SECONDS}::int)`;
      return counted === 1;
    }

    // Without the lock, parallel guesses could each take the last free counter for a network.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('sign-in'), hashtext(${emailHash}))`;
    if (isKnownBrowser && (await count(KNOWN_BROWSERS))) return KNOWN_BROWSERS;
    const otherNetworks = await tx.signInThrottle.count({
      where: { emailHash, source: { notIn: [ANYWHERE, KNOWN_BROWSERS, network ?? ANYWHERE] } },
    });
    const source = network && otherNetworks < MAX_NETWORKS ? network : ANYWHERE;
    return (await count(source)) ? source : null;
  });
}

function sign(secret: string, purpose: string, text: string): string {
  return createHmac('sha256', secret).update(`${purpose} ${text}`).digest('base64url');
}

/** Shows that a browser has signed in to this account before. It opens nothing. */
export function knownBrowserCookie(secret: string, email: string): { name: string; value: string } {
  return {
    // One for each account, as people share browsers.
    name: `flow-studio.known-${sign(secret, 'cookie name', email).slice(0, 8)}`,
    value: sign(secret, 'known browser', email),
  };
}

/** An IPv6 subscriber has all addresses that share the first 64 bits. */
function networkOf(address: string): string | undefined {
  if (!ipaddr.isValid(address)) return undefined;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join() : parsed.toString();
}

/** The listener has put the caller's address into `X-Forwarded-For`. It is stored only as a hash. */
export function attemptOriginOf(secret: string, email: string, headers: Headers): AttemptOrigin {
  const network = networkOf(headers.get('x-forwarded-for') ?? '');
  const { name, value } = knownBrowserCookie(secret, email);
  const wanted = Buffer.from(value);
  const sent = Buffer.from(parseCookie(headers.get('cookie') ?? '')[name] ?? '');
  return {
    network: network && sign(secret, 'network', network),
    isKnownBrowser: sent.length === wanted.length && timingSafeEqual(sent, wanted),
  };
}
