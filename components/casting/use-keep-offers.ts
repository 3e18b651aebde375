import { lookLabel } from '@/lib/client/designs';
import { useEdits } from '@/lib/client/edits/use-edits';
import { countOf, isolate } from '@/lib/client/format';
import type { Need } from '@/lib/client/plan-words';
import type { Design } from '@/lib/rules/looks';
import { LIST_OF } from '@/lib/rules/placement';

/** The candidate that a card shows in place of a reference. */
export interface Offer {
  design: Design;
  uri: string;
}

/** A first picture can be kept from its card. Replacing one deserves a closer look. */
export function offerFor(design: Design, needs: Need[]): Offer | undefined {
  const uri = needs.find(({ subject }) => !lookLabel(subject))?.candidateUri;
  return uri && !design.referenceImageUri ? { design, uri } : undefined;
}

export function useKeepOffers(): (offers: Offer[]) => void {
  const edits = useEdits();
  return (offers) => {
    const lists = Object.entries(LIST_OF).map(([kind, list]) => [
      list,
      offers
        .filter(({ design }) => design.kind === kind)
        .map(({ design, uri }) => ({ id: design.id, referenceImageUri: uri })),
    ]);
    const [only, second] = offers;
    const what =
      only && !second
        ? `the picture of ${isolate(only.design.name)}`
        : countOf(offers.length, 'picture');
    edits.changeSeries(Object.fromEntries(lists), { says: `Kept ${what}` });
  };
}
