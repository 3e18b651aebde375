import { accountIdOf } from '@/lib/rules/providers';
import type { Model, PictureModel } from './model.contract';

/** The cheapest and the dearest quality of a provider's model, where the catalog has several. */
export function qualitiesOf(
  model: Model,
  usable: Model[],
): { draftModel: string; finalModel: string } | undefined {
  const family = usable
    .filter((one): one is PictureModel => one.kind === 'picture')
    .filter(
      (one) => accountIdOf(one) === accountIdOf(model) && one.providerModel === model.providerModel,
    )
    .toSorted((a, b) => a.priceCredits - b.priceCredits);
  const [draft, final] = [family[0], family.at(-1)];
  if (!draft || !final || draft.quality === final.quality) return undefined;
  return { draftModel: draft.id, finalModel: final.id };
}
