import type { ListedModel } from '@/components/billing/credits/model-summary';
import type { DrawTarget } from '@/lib/client/draw-target';
import type { DrawingChoice, Purpose, Quality } from '@/lib/client/drawing-choices';
import { useEntries, useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import { MAX_CANDIDATES } from '@/lib/rules/limits';
import type { Flow } from '@/lib/series/flow.contract';

export interface Drawing {
  offered: ListedModel[];
  /** Empty until the person has chosen. */
  chosenIds: string[];
  /** Empty while the catalog loads, and when the wanted model has gone. */
  models: ListedModel[];
  isModelGone: boolean;
  /** The number of pictures from each model. */
  count: number;
  maxCount: number;
  error: Error | null;
  choose: (change: Partial<Pick<DrawingChoice, 'modelIds' | 'count'>>) => void;
  /** The same models in that quality. One that has only one quality stays as it is. */
  modelsIn: (quality: Quality) => ListedModel[];
  chooseQuality: (quality: Quality) => void;
}

export function purposeOf(target: DrawTarget): Purpose {
  return 'shot' in target ? 'frames' : 'references';
}

export function useDrawingChoice(
  { flowId, defaultModel }: Flow,
  purpose: Purpose = 'frames',
): Drawing {
  const { drawingChoices } = useSession();
  const { data: catalog, error } = useOperation('list_models', {});
  const choice: DrawingChoice = useEntries(drawingChoices).find((one) => one.flowId === flowId) ?? {
    flowId,
    modelIds: [],
    count: 1,
  };
  const offered = catalog?.models ?? [];
  const wanted =
    choice.modelIds.length > 0 ? choice.modelIds : [defaultModel || catalog?.defaultModel];
  // A model that has gone is never swapped for another behind the person's back.
  const named = offered.filter(({ id }) => wanted.includes(id));
  function modelsIn(quality: Quality): ListedModel[] {
    const ids = named.map((one) => one[`${quality}Model`] ?? one.id);
    return offered.filter(({ id }) => ids.includes(id));
  }
  const quality = choice.quality?.[purpose];
  const models = quality ? modelsIn(quality) : named;
  const maxCount = Math.floor(MAX_CANDIDATES / Math.max(1, models.length));
  const count = Math.min(choice.count, maxCount);
  return {
    offered,
    chosenIds:
      models.length > 0 && (choice.modelIds.length > 0 || quality)
        ? models.map(({ id }) => id)
        : choice.modelIds,
    models,
    isModelGone: Boolean(catalog) && models.length === 0,
    count,
    maxCount,
    error: catalog ? null : error,
    // A model that is picked by name is bought as it is.
    choose: (change) =>
      drawingChoices.choose({ ...choice, ...change, ...(change.modelIds && { quality: {} }) }),
    modelsIn,
    chooseQuality: (chosen) =>
      drawingChoices.choose({ ...choice, quality: { ...choice.quality, [purpose]: chosen } }),
  };
}
