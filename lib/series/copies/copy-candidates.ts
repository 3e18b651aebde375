import type { Queries } from '@/lib/platform/database/connection';
import { outfitKeyOf } from '@/lib/rules/placement';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import { placementOf } from '../candidate-rows';

/**
 * Makes the candidates of some entries candidates in another series too, with their numbers, marks
 * and comments. `newIds` says what each entry and outfit is called there. A picture has one place
 * in a series, so one that is there already stays where it is.
 */
export async function copyCandidates(
  tx: Queries,
  fromFlowId: string,
  flowId: string,
  newIds: Map<string, string>,
): Promise<void> {
  const rows = await tx.candidate.findMany({
    where: {
      flowId: fromFlowId,
      // A frame is found by its episode, since a series has too many shots to list.
      OR: [
        { subjectId: { in: [...newIds.keys()].filter((id) => !/^(outfit|shot)_/.test(id)) } },
        { variant: { in: [...newIds.keys()].filter((id) => id.startsWith('episode_')) } },
      ],
      asset: { deletedAt: null, candidates: { none: { flowId } } },
    },
  });
  const data = rows.flatMap((row) => {
    const placement = placementOf(row);
    const outfit = outfitKeyOf(placement);
    const id = newIds.get(row.subjectId);
    const newOutfit = outfit === EVERYDAY || outfit === SPACESUIT ? outfit : newIds.get(outfit);
    if (!id || !newOutfit) return [];
    const variant = row.variant.replace(outfit, newOutfit);
    const subject = { ...placement.subject, id };
    return { ...row, flowId, subjectId: id, subject, variant, inputs: placement.inputs };
  });
  await tx.candidate.createMany({ data });
  // One that was deleted while this read is hidden here too. Its foreign key holds off any other.
  await tx.candidate.updateMany({
    where: { flowId, discarded: false, asset: { deletedAt: { not: null } } },
    data: { discarded: true },
  });

  const copied = new Set(data.map(({ assetId }) => assetId));
  const comments = await tx.candidateComment.findMany({
    where: { flowId: fromFlowId },
    orderBy: { id: 'asc' },
    // A client's reply comes along as a comment. The link stays with its own series.
    omit: { id: true, reviewLinkId: true, unread: true },
  });
  await tx.candidateComment.createMany({
    data: comments.filter(({ assetId }) => copied.has(assetId)).map((one) => ({ ...one, flowId })),
  });
}
