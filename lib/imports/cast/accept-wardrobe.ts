import type { Costume } from '@/lib/rules/costume/follow-outfits';
import { findByName } from '@/lib/rules/names';
import type { Flow } from '@/lib/series/flow.contract';
import type { Accepted } from '../episodes/dress-board';
import type { ImportInput, Suggestion } from '../import-file.contract';
import type { FoundEntry, Reading } from '../reading';
import { among, checkNames, named, withKind } from './choose-entries';
import { namesOfOutfit, proposeOutfits, type ProposedOutfit } from './propose-outfits';

interface Planned {
  flow: Flow;
  plans: { costumes: Costume[] }[];
  warnings: string[];
}

interface Offer {
  request: Pick<ImportInput, 'accept' | 'skip'>;
  /** With all that it suggests, chosen or not. */
  reading: Reading;
  /** The script's recurring objects that the series has. To accept one again is no error. */
  knownProps: FoundEntry[];
}

/**
 * Plans an import with the outfits and props that the caller accepts. Who wears what is known only
 * once the shots are cast, so an accepted outfit takes a second plan.
 */
export async function planWithWardrobe<Plan extends Planned>(
  { request, reading, knownProps }: Offer,
  plan: (added: ProposedOutfit[], accepted: (flow: Flow) => Accepted) => Promise<Plan>,
): Promise<Plan & { suggestedOutfits: Suggestion[] }> {
  const { accept = [], skip = [] } = request;
  const props = [...reading.entries, ...(reading.suggested ?? []), ...knownProps]
    .filter(({ list }) => list === 'props')
    .filter(named(accept));
  const planWith = (outfits: ProposedOutfit[]): Promise<Plan> =>
    plan(
      outfits.filter(({ knownAs }) => !knownAs),
      (flow) => ({
        props: props.flatMap(({ name }) => findByName(flow.props, name)?.name ?? []),
        outfits: outfits.map((one) => ({ name: one.character, outfit: one.knownAs ?? one.name })),
      }),
    );

  const first = await planWith([]);
  const costumes = reading.kind === 'screenplay' ? first.plans.flatMap((one) => one.costumes) : [];
  const outfits = proposeOutfits(first.flow, costumes);
  const unknownNames = checkNames(reading, request, [
    ...knownProps.map((found) => ({ names: [found.name, withKind(found)] })),
    ...outfits.map((one) => ({
      offered: one.knownAs ? undefined : one.name,
      names: namesOfOutfit(one),
    })),
  ]);
  const [isAccepted, isSkipped] = [among(accept), among(skip)];
  const offered = outfits.filter((one) => !namesOfOutfit(one).some(isSkipped));
  const taken = offered.filter((one) => namesOfOutfit(one).some(isAccepted));
  const planned = taken.length > 0 ? await planWith(taken) : first;
  return {
    ...planned,
    warnings: [...unknownNames, ...planned.warnings],
    suggestedOutfits: offered
      .filter((one) => !one.knownAs && !taken.includes(one))
      .map(({ character, name, description }) => ({
        kind: 'outfit',
        name,
        character,
        visualDescription: description,
      })),
  };
}
