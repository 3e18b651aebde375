// Parsing and compressing an episode's JSON is most of the time that writing it takes. For large
// writes that is done first, a statement at a time, and their transaction only copies the result.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PAUSE_FOR_OTHERS_MS, type Database } from '@/lib/platform/database/connection';
import { logError } from '@/lib/platform/log';
import type { PreparedEpisode } from './prepare-episode';

/** The embedded database takes about 10 ms over this much. */
const MAX_UNSTAGED_LENGTH = 256 * 1024;
const ABANDONED_AFTER_MS = 24 * 3_600_000;

async function stage(db: Database, batchId: string, episode: PreparedEpisode): Promise<void> {
  const { listing, document, changes } = episode;
  await sleep(PAUSE_FOR_OTHERS_MS);
  await db.$executeRaw`
    INSERT INTO "StagedEpisode" ("batchId", "episodeId", version, document, changes)
    VALUES (${batchId}, ${listing.episodeId}, ${listing.version}, ${document}::text::jsonb, '{}')`;
  await sleep(PAUSE_FOR_OTHERS_MS);
  await db.$executeRaw`
    UPDATE "StagedEpisode" SET changes = ${changes}::text::jsonb
    WHERE "batchId" = ${batchId} AND "episodeId" = ${listing.episodeId}`;
}

/** `commit` passes the batch's id on to `storeEpisodes`. One small episode is not staged. */
export async function withStagedEpisodes<Result>(
  db: Database,
  episodes: PreparedEpisode[],
  commit: (batchId?: string) => Promise<Result>,
): Promise<Result> {
  const [first, second] = episodes;
  if (!second && (first?.document.length ?? 0) <= MAX_UNSTAGED_LENGTH) return commit();
  const batchId = randomUUID();
  try {
    for (const episode of episodes) await stage(db, batchId, episode);
    return await commit(batchId);
  } finally {
    await db.stagedEpisode
      .deleteMany({ where: { batchId } })
      .catch((error: unknown) => logError('Staged episodes were not removed', error));
  }
}

/** Those of a process that was killed. */
export async function removeAbandonedStaging(db: Database): Promise<void> {
  const before = new Date(Date.now() - ABANDONED_AFTER_MS);
  await db.stagedEpisode.deleteMany({ where: { createdAt: { lt: before } } });
}
