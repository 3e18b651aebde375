import type { Queries } from '@/lib/platform/database/connection';
import { MAX_COMMENTS } from '@/lib/platform/limits';
import type { Episode } from './episode.contract';

/** Adds the latest of what clients have said about the shots that it shows. */
export async function withComments(db: Queries, episode: Episode): Promise<Episode> {
  const reviewLink = { flowId: episode.seriesId, episodeId: episode.episodeId };
  const rows = await db.shotComment.findMany({ where: { reviewLink }, orderBy: { id: 'asc' } });
  if (rows.length === 0) return episode;
  const frames = new Map(
    episode.scenes.flatMap(({ shots }) => shots.map(({ id, frameUri }) => [id, frameUri] as const)),
  );
  const comments = rows
    .filter(({ shotId }) => frames.has(shotId))
    .slice(-MAX_COMMENTS)
    .map(({ shotId, author, text, approves, frameUri, createdAt }) => ({
      shotId,
      author,
      text,
      approves,
      frameChanged: frameUri !== frames.get(shotId),
      createdAt: createdAt.toISOString(),
    }));
  return { ...episode, comments };
}
