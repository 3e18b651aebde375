import { accountIdOf } from '@/lib/rules/providers';
import type { Model, PictureModel } from './model.contract';

/** OpenAI's names and Google's, from the lowest. A price says less, since one tier may be marked up. */
const QUALITIES = ['low', 'medium', 'high', 'xhigh', 'max', '1K', '2K', '4K', '8K'];

function byQuality(a: PictureModel, b: PictureModel): number {
  const [first, second] = [QUALITIES.indexOf(a.quality ?? ''), QUALITIES.indexOf(b.quality ?? '')];
  return (first >= 0 && second >= 0 && first - second) || a.priceCredits - b.priceCredits;
}

/** The lowest and the highest quality of a provider's model, where the catalog has several. */
export function qualitiesOf(
  model: Model,
  usable: Model[],
): { draftModel: string; finalModel: string } | undefined {
  const family = usable
    .filter((one): one is PictureModel => one.kind === 'picture')
    .filter(
      (one) => accountIdOf(one) === accountIdOf(model) && one.providerModel === model.providerModel,
    )
    .toSorted(byQuality);
  const [draft, final] = [family[0], family.at(-1)];
  if (!draft || !final || draft.quality === final.quality) return undefined;
  return { draftModel: draft.id, finalModel: final.id };
}
