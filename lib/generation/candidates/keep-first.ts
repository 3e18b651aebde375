import { assetUri } from '@/lib/assets/assets';
import type { Placement } from '@/lib/assets/candidates';
import { loadScope } from '@/lib/flows/episodes/load-episode';
import type { Queries } from '@/lib/platform/database/connection';
import type { Keeps } from './keeps';
import { inputsOf, whyOutdated } from '../outdated';

/** For each empty shot, the first candidate that is current, or else the first. Returns their ids. */
export async function keepFirstFrames(
  tx: Queries,
  keeps: Keeps,
  wanted: { episodeId: string; sceneId?: string },
): Promise<string[]> {
  const { episode, sceneId } = await loadScope(tx, keeps.flow, wanted);
  const rows = await tx.candidate.findMany({
    where: { flowId: episode.flowId, variant: episode.episodeId, discarded: false },
    select: { subjectId: true, assetId: true, inputs: true },
    orderBy: { number: 'asc' },
  });
  const byShot = new Map<string, typeof rows>();
  for (const row of rows) byShot.set(row.subjectId, [...(byShot.get(row.subjectId) ?? []), row]);

  const frames = await keeps.framesOf(episode.episodeId);
  return [...frames.values()].flatMap((frame) => {
    const own = byShot.get(frame.subject.id) ?? [];
    if (frame.keptUri || !own[0] || (sceneId && frame.staging.scene.id !== sceneId)) return [];
    const today = inputsOf(keeps.flow, frame);
    const { assetId } =
      own.find(({ inputs }) => !whyOutdated((inputs ?? undefined) as Placement['inputs'], today)) ??
      own[0];
    keeps.keep(frame, assetUri(assetId));
    return assetId;
  });
}
