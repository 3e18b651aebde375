import { assetUri } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import type { Placement } from '@/lib/rules/placement';
import { readApprovers } from '@/lib/series/approvals/approved-pictures';
import { loadScope } from '@/lib/series/episodes/load-episode';
import { inputsOf, whyOutdated } from '../outdated';
import type { PendingKeeps } from './keeps';
import { preferred } from './preference';

/** For each empty shot, the preferred candidate. Returns their ids. */
export async function keepFirstFrames(
  tx: Queries,
  keeps: PendingKeeps,
  wanted: { episodeId: string; sceneId?: string },
): Promise<string[]> {
  const { episode, sceneId } = await loadScope(tx, keeps.flow, wanted);
  const rows = await tx.candidate.findMany({
    where: { flowId: episode.flowId, variant: episode.episodeId, discarded: false },
    select: { subjectId: true, assetId: true, inputs: true, starred: true },
    orderBy: { number: 'asc' },
  });
  const byShot = new Map<string, typeof rows>();
  for (const row of rows) byShot.set(row.subjectId, [...(byShot.get(row.subjectId) ?? []), row]);

  const approvers = await readApprovers(tx, keeps.flow, [episode.episodeId]);
  const frames = await keeps.framesOf(episode.episodeId);
  return [...frames.values()].flatMap((frame) => {
    if (frame.keptUri || (sceneId && frame.staging.scene.id !== sceneId)) return [];
    const own = byShot.get(frame.subject.id) ?? [];
    const today = inputsOf(keeps.flow, frame);
    const { assetId } =
      preferred(
        own.map((row) => ({ ...row, isApproved: approvers.has(row.assetId) })),
        ({ inputs }) => !whyOutdated((inputs ?? undefined) as Placement['inputs'], today),
      ) ?? {};
    if (!assetId) return [];
    keeps.keep(frame, assetUri(assetId));
    return assetId;
  });
}
