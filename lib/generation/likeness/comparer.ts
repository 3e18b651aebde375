import { Mutex } from 'async-mutex';
import { assetUri, readVerified, requireAssets } from '@/lib/assets/assets';
import type { AssetServices } from '@/lib/assets/file-store';
import { LikenessRunner } from '@/lib/local-models/likeness-runner';
import type { LocalModel } from '@/lib/local-models/local-model';
import { logError } from '@/lib/platform/log';
import { AppError } from '@/lib/rules/errors';
import type { Comparison } from './comparison';
import {
  claimMeasurement,
  readMeasurements,
  recordFailure,
  recordMatches,
  releaseMeasurement,
  type Match,
} from './measurements';

/** Calls of one workspace that wait for the model. At a second each, the last is answered within a minute. */
export const MAX_WAITING_CALLS = 64;
const IDENTICAL: Match = { score: 1, verdict: 'on_model' };

/** Puts pictures through the model one at a time, and stores the results. */
export class Comparer {
  readonly #runner = new LikenessRunner();
  readonly #turn = new Mutex();
  /** A workspace's calls queue here first, so that only one of them is ahead of anyone else's. */
  readonly #callers = new Map<string, { turn: Mutex; count: number }>();
  readonly #stopping = new AbortController();

  constructor(
    private readonly services: AssetServices,
    private readonly model: LocalModel,
  ) {}

  /** For a caller who waits for the answer, and is told of any failure. */
  async compareNow(
    workspaceId: string,
    comparison: Comparison,
    signal: AbortSignal,
  ): Promise<Match[]> {
    const stored = async (): Promise<Match[] | null> =>
      (await readMeasurements(this.services.db, [comparison]))(comparison).matches;
    await this.model.require();
    const known = await stored();
    if (known) return known;
    const callers = this.#callers.get(workspaceId) ?? { turn: new Mutex(), count: 0 };
    if (callers.count >= MAX_WAITING_CALLS) {
      throw new AppError(
        'rate_limited',
        `${MAX_WAITING_CALLS} pictures of this workspace are waiting to be measured.`,
        { retryAfterSeconds: 5 },
      );
    }
    this.#callers.set(workspaceId, callers);
    callers.count++;
    try {
      return await callers.turn.runExclusive(() =>
        this.#turn.runExclusive(async () => {
          if (signal.aborted) throw new AppError('invalid_input', 'The caller has gone.');
          return (await stored()) ?? this.#compare(workspaceId, comparison);
        }),
      );
    } finally {
      if (--callers.count === 0) this.#callers.delete(workspaceId);
    }
  }

  /** Records a failure in place of throwing it. False if there was nothing to do for this process. */
  compareIfDue(workspaceId: string, comparison: Comparison): Promise<boolean> {
    const { db } = this.services;
    return this.#turn.runExclusive(async () => {
      if (!(await claimMeasurement(db, workspaceId, comparison))) return false;
      try {
        await this.#compare(workspaceId, comparison);
      } catch (error) {
        const isPicturesFault =
          !this.#stopping.signal.aborted && (await this.model.state()).status === 'ready';
        if (!isPicturesFault) await releaseMeasurement(db, comparison);
        else if (error instanceof AppError) await recordFailure(db, comparison, error.message);
        else {
          logError('A picture could not be read for measuring', error);
          await recordFailure(db, comparison, 'Its file could not be read.');
        }
      }
      return true;
    });
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#runner.close();
    await this.#turn.waitForUnlock();
  }

  async #compare(workspaceId: string, comparison: Comparison): Promise<Match[]> {
    const matches = await this.#measure(workspaceId, comparison);
    await recordMatches(this.services.db, workspaceId, comparison, matches);
    return matches;
  }

  async #measure(workspaceId: string, { assetId, referenceIds }: Comparison): Promise<Match[]> {
    const { db, fileStore } = this.services;
    const folder = await this.model.require();
    const wanted = [assetId, ...referenceIds].map((id) => ({ uri: assetUri(id) }));
    const found = await requireAssets(db, { workspaceId, flowId: null }, wanted);
    if (found.length === 2 && new Set(found.map(({ asset }) => asset.sha256)).size === 1)
      return [IDENTICAL];
    const files = [];
    for (const { asset } of found)
      files.push({ key: asset.sha256, bytes: await readVerified(fileStore, asset) });
    const [picture, ...references] = files;
    const { signal } = this.#stopping;
    try {
      const task = { folder, picture: picture!.bytes, references };
      return (await this.#runner.measure(task, signal)).map((match) => ({
        ...match,
        score: Math.round(match.score * 1000) / 1000,
      }));
    } catch (error) {
      if (signal.aborted) throw new AppError('internal', 'The studio is stopping.');
      logError('The likeness model failed on a picture', error, { assetId });
      throw new AppError('unsupported', `The model could not measure ${assetUri(assetId)}.`, {
        next: "Ask an administrator to look for the cause in the studio's log.",
      });
    }
  }
}
