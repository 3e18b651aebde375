import { assetIdOf } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import { loadEpisodes } from '../episodes/load-episode';
import type { Flow } from '../flow.contract';
import { changesSince, numberedShots } from './shot-replies';

/** Who approves each picture, by its asset's id. */
export type Approvers = Map<string, string[]>;

/** A frame counts while its shot has the words that it was approved with, kept or not. */
async function approvedFrames(
  db: Queries,
  flow: Flow,
  episodeIds: string[] | undefined,
): Promise<{ assetId: string; author: string }[]> {
  if (episodeIds?.length === 0) return [];
  const rows = await db.shotComment.findMany({
    where: {
      approves: true,
      frameUri: { not: '' },
      reviewLink: { flowId: flow.flowId, episodeId: episodeIds && { in: episodeIds } },
    },
    include: { reviewLink: { select: { episodeId: true } } },
    orderBy: { id: 'asc' },
  });
  const ids = rows.flatMap(({ reviewLink }) => reviewLink.episodeId ?? []);
  const episodes = await loadEpisodes(db, flow, ids);
  const shots = new Map(episodes.flatMap((episode) => [...numberedShots(episode)]));
  return rows
    .filter(
      (row) => shots.has(row.shotId) && !changesSince(row, shots.get(row.shotId)).wordsChanged,
    )
    .map(({ frameUri, author }) => ({ assetId: assetIdOf(frameUri), author }));
}

/** Of the series' designs, and of the frames of these episodes, or else of all. */
export async function readApprovers(
  db: Queries,
  flow: Flow,
  episodeIds?: string[],
): Promise<Approvers> {
  const onPictures = await db.candidateComment.findMany({
    where: { flowId: flow.flowId, approves: true },
    select: { assetId: true, author: true },
    orderBy: { id: 'asc' },
  });
  const approvers: Approvers = new Map();
  for (const { assetId, author } of [
    ...onPictures,
    ...(await approvedFrames(db, flow, episodeIds)),
  ])
    approvers.set(assetId, [...new Set(approvers.get(assetId)).add(author)]);
  return approvers;
}
