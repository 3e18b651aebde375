import { assetIdOf, requireAssets } from '@/lib/assets/assets';
import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/rules/errors';
import { looksOf, type Design } from '@/lib/rules/looks';
import { placementOf } from '@/lib/series/candidate-rows';
import type { Flow } from '@/lib/series/flow.contract';
import { viewFlow } from '@/lib/series/read-flow';
import { findLook } from '../find-look';
import { slotFinder } from '../find-slot';
import { comparisonOf, expectedIn, type Expected } from './comparison';
import { measureLikenessContract } from './likeness.contract';
import type { LikenessServices } from './measurer';
import { likenessOf } from './read-likeness';

/** The everyday picture, or else that of the first outfit that has one. */
function firstKept(flow: Flow, character: Design): Expected[] {
  const kept = looksOf(flow, character).find(({ subject, keptUri }) => !subject.view && keptUri);
  return expectedIn(flow, kept);
}

export const measureLikeness = defineOperation(
  measureLikenessContract,
  async (services: LikenessServices, { caller, signal }, { seriesId, uri, name, outfit }) => {
    const { db, measurer } = services;
    const flow = await viewFlow(db, seriesId, caller);
    await requireAssets(db, caller, [{ uri }]);
    const look = findLook(flow, { kind: 'character', name, outfit });
    const isMeant = ({ characterId }: { characterId: string }): boolean =>
      characterId === look.design.id;

    const assetId = assetIdOf(uri);
    const row = await db.candidate.findFirst({ where: { flowId: flow.flowId, assetId } });
    const place = row && !outfit && placementOf(row);
    const inPlace = place ? expectedIn(flow, (await slotFinder(db, flow, [place]))(place)) : [];
    const alone = outfit ? expectedIn(flow, look) : firstKept(flow, look.design);
    // With the rest of its cast, a frame's other figures are not taken for this character.
    const expected = inPlace.some(isMeant) ? inPlace : alone;
    if (expected.length === 0) {
      throw invalidField(
        'name',
        `${look.design.name} has no kept picture to compare with`,
        'Keep one with review_candidates, then call again.',
      );
    }

    const comparison = comparisonOf(assetId, expected);
    const matches = await measurer.comparer.compareNow(caller.workspaceId, comparison, signal);
    const overrules = expected === inPlace ? row?.overrules : undefined;
    return likenessOf(expected, comparison, matches, overrules).find(isMeant)!;
  },
);
