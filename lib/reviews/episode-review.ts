import { assetIdOf } from '@/lib/assets/assets';
import { loadEpisodes } from '@/lib/flows/episodes/load-episode';
import { presentEpisode } from '@/lib/flows/episodes/read-episode';
import { reelOf, type Reel } from '@/lib/flows/episodes/reel.contract';
import { viewFlow } from '@/lib/flows/read-flow';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import type { Asset, ReviewLink } from '@/prisma/client/client';
import type { EpisodeReview, ShotReply } from './client-review.contract';

/** The episode as it stands now. Null while it is deleted. */
export async function readReel(
  db: Database,
  { workspaceId, flowId, episodeId }: ReviewLink,
): Promise<{ series: string; episode: string; reel: Reel } | null> {
  const flow = await viewFlow(db, flowId, { workspaceId, flowId });
  const [stored] = await loadEpisodes(db, flow, episodeId ? [episodeId] : []);
  if (!stored || stored.removed) return null;
  const reel = reelOf(await presentEpisode(db, flow, stored), flow.aspectRatio);
  return { series: flow.name, episode: stored.title, reel };
}

export async function readShotReplies(db: Queries, link: ReviewLink): Promise<ShotReply[]> {
  const rows = await db.shotComment.findMany({
    where: { reviewLinkId: link.id },
    orderBy: { id: 'asc' },
  });
  return rows.map(({ shotId, frameUri, author, text, approves, createdAt }) => ({
    shotId,
    frameUri,
    author,
    text,
    approves,
    createdAt: createdAt.toISOString(),
  }));
}

export async function presentEpisodeReview(
  db: Database,
  link: ReviewLink,
): Promise<EpisodeReview | null> {
  const shown = await readReel(db, link);
  if (!shown) return null;
  const replies = await readShotReplies(db, link);
  return { ...shown, title: link.title, expiresAt: link.expiresAt.toISOString(), replies };
}

/** A frame that the episode has now, or its track. The database looks, since a player asks often. */
export async function requireShownAsset(
  db: Queries,
  link: ReviewLink,
  uri: string,
): Promise<Asset> {
  const { workspaceId, flowId, episodeId } = link;
  const asFrame = JSON.stringify({ removed: false, shots: [{ frameUri: uri }] });
  const asTrack = JSON.stringify({ removed: false, audioUri: uri });
  const [isShown] = await db.$queryRaw<object[]>`
    SELECT id FROM "Episode" WHERE "flowId" = ${flowId} AND id = ${episodeId}
      AND (document @> ${asFrame}::text::jsonb OR document @> ${asTrack}::text::jsonb)`;
  const asset =
    isShown && (await db.asset.findFirst({ where: { workspaceId, id: assetIdOf(uri) } }));
  if (asset) return asset;
  throw new AppError('not_found', 'This episode has no such frame or track.');
}
