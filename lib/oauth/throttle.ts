import type { IncomingMessage } from 'node:http';
import { errors } from 'oidc-provider';
import { RateLimit } from '@/lib/accounts/rate-limit';
import type { Queries } from '@/lib/platform/database/connection';
import { sha256 } from '@/lib/platform/ids';
import { AppError } from '@/lib/rules/errors';
import { addressOf } from './caller-address';

/** What one address may ask for without credentials in a minute, over all processes. */
export const PER_MINUTE = { registrations: 60, authorizations: 120, 'metadata fetches': 60 };
/** An address can be forged or changed, so all together get this many times as much. */
export const STUDIO_FACTOR = 4;
const REFRESHES_PER_MINUTE = 30;

export class Throttled extends errors.OIDCProviderError {
  constructor(what: string) {
    super(429, 'temporarily_unavailable');
    this.error_description = `There were too many ${what} in this minute. Try again in the next.`;
  }
}

export interface Throttle {
  stranger(what: keyof typeof PER_MINUTE, request: IncomingMessage | undefined): Promise<void>;
  refresh(keyId: string): Promise<void>;
}

/** Hashes an address into one of 256 groups, so that counters stay few and no address is stored. */
export function groupOf(address: string): string {
  return `group ${sha256(address).slice(0, 2)}`;
}

export function createThrottle(db: Queries): Throttle {
  const limits = new Map<number, RateLimit>();
  async function count(what: string, whose: string, perMinute: number): Promise<void> {
    const limit = limits.get(perMinute) ?? new RateLimit(db, perMinute);
    limits.set(perMinute, limit);
    try {
      await limit.count(`${what} of ${whose}`);
    } catch (error) {
      throw error instanceof AppError ? new Throttled(what) : error;
    }
  }
  return {
    async stranger(what, request) {
      // In this order, so that one address's refused requests do not use up the studio's limit.
      await count(what, groupOf(addressOf(request)), PER_MINUTE[what]);
      await count(what, 'anyone', STUDIO_FACTOR * PER_MINUTE[what]);
    },
    refresh: (keyId) => count('refreshes', keyId, REFRESHES_PER_MINUTE),
  };
}
