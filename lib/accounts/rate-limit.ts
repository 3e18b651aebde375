import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/rules/errors';

/**
 * A minute's allowance is split into this many shares. A process asks the database once for each.
 */
const SHARES = 50;

interface Share {
  calls: number;
  endsAt: number;
  /** The minute has no further share. */
  isLast: boolean;
}

/**
 * Limits each key's calls a minute over all processes, counted from the minute's first call. The
 * limit is never exceeded, but a key may be refused early while other processes hold unused shares.
 */
export class RateLimit {
  readonly #shares = new Map<string, Share>();
  readonly #asking = new Map<string, Promise<void>>();

  /** A limit of 0 is none. */
  constructor(
    private readonly db: Queries,
    private readonly limit: number,
  ) {}

  async count(keyId: string): Promise<void> {
    if (this.limit === 0) return;
    for (;;) {
      const share = this.#shares.get(keyId);
      const leftMs = share ? share.endsAt - Date.now() : 0;
      if (share && leftMs > 0) {
        if (share.calls > 0) return void share.calls--;
        if (share.isLast) throw this.#refusal(Math.ceil(leftMs / 1000));
      }
      if (!this.#asking.has(keyId)) {
        const asking = this.#takeShare(keyId).finally(() => this.#asking.delete(keyId));
        this.#asking.set(keyId, asking);
      }
      await this.#asking.get(keyId);
    }
  }

  async #takeShare(keyId: string): Promise<void> {
    const size = Math.ceil(this.limit / SHARES);
    const [window] = await this.db.$queryRaw<[{ taken: number; leftMs: number }]>`
      INSERT INTO "RateWindow" AS w ("keyId", "endsAt", taken)
      VALUES (${keyId}, now() + interval '1 minute', ${size}::int)
      ON CONFLICT ("keyId") DO UPDATE SET
        taken = excluded.taken + CASE WHEN w."endsAt" > now() THEN w.taken ELSE 0 END,
        "endsAt" = CASE WHEN w."endsAt" > now() THEN w."endsAt" ELSE excluded."endsAt" END
      RETURNING taken, least(60000, ceil(extract(epoch FROM "endsAt" - now()) * 1000))::int AS "leftMs"`;
    this.#shares.set(keyId, {
      calls: Math.min(size, this.limit - (window.taken - size)),
      endsAt: Date.now() + window.leftMs,
      isLast: window.taken >= this.limit,
    });
  }

  #refusal(retryAfterSeconds: number): AppError {
    return new AppError(
      'rate_limited',
      `This key has made its ${this.limit} calls for this minute.`,
      {
        retryAfterSeconds,
        next: `Wait ${retryAfterSeconds} seconds. To follow a job, use waitSeconds and not fast polling.`,
      },
    );
  }
}
