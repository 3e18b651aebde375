import { isSameSubject, type Order, type Purchase } from '@/lib/client/purchases';
import { useEntries, useSession } from '@/lib/client/session';
import type { Look } from '@/lib/client/wardrobe';
import type { Character, Flow } from '@/lib/flows/flow.contract';

/** Who is being drawn, and in what. */
export interface Sitting {
  flow: Flow;
  character: Character;
  look: Look;
}

/** Identifies the sitting's purchases. */
export function subjectOf({ flow, character, look }: Sitting): Omit<Order, 'model'> {
  return { seriesId: flow.flowId, characterId: character.id, outfitKey: look.key };
}

/** The click on Generate that has not become a job yet. */
export function usePurchase(sitting: Sitting): Purchase | undefined {
  return useEntries(useSession().purchases).find(({ order }) =>
    isSameSubject(order, subjectOf(sitting)),
  );
}
