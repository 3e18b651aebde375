import { AppError } from '@/lib/platform/errors';

const WINDOW_MS = 60_000;

/** Calls a minute for each key, counted in this process from the first call of that minute. */
export class RateLimit {
  readonly #windows = new Map<string, { endsAt: number; calls: number }>();

  /** A limit of 0 is none. */
  constructor(private readonly limit: number) {}

  count(keyId: string): void {
    if (this.limit === 0) return;
    const now = Date.now();
    const known = this.#windows.get(keyId);
    const window = known && known.endsAt > now ? known : { endsAt: now + WINDOW_MS, calls: 0 };
    this.#windows.set(keyId, window);
    if (++window.calls <= this.limit) return;
    const retryAfterSeconds = Math.ceil((window.endsAt - now) / 1000);
    throw new AppError(
      'rate_limited',
      `This key has made its ${this.limit} calls for this minute.`,
      {
        retryAfterSeconds,
        next: `Wait ${retryAfterSeconds} seconds. To follow a job, use waitSeconds and not fast polling.`,
      },
    );
  }
}
