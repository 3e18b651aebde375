import { errors } from 'oidc-provider';
import { RateLimit } from '@/lib/accounts/rate-limit';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';

/**
 * In a minute, over all processes. The first three need no credentials and count for the whole
 * studio, since behind a proxy every caller has the same address. Refreshes count by connection.
 */
export const PER_MINUTE = {
  registrations: 60,
  authorizations: 120,
  'metadata fetches': 60,
  refreshes: 30,
};

export class Throttled extends errors.OIDCProviderError {
  constructor(what: string) {
    super(429, 'temporarily_unavailable');
    this.error_description = `There were too many ${what} in this minute. Try again in the next.`;
  }
}

export type Throttle = (what: keyof typeof PER_MINUTE, whose?: string) => Promise<void>;

export function createThrottle(db: Queries): Throttle {
  const limits = new Map(
    Object.entries(PER_MINUTE).map(([what, limit]) => [what, new RateLimit(db, limit)]),
  );
  return async (what, whose = 'anyone') => {
    try {
      await limits.get(what)?.count(`${what} of ${whose}`);
    } catch (error) {
      throw error instanceof AppError ? new Throttled(what) : error;
    }
  };
}
