import type { ListedModel } from '@/components/billing/credits/model-summary';
import type { DrawingChoice } from '@/lib/client/drawing-choices';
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
  choose: (change: Partial<DrawingChoice>) => void;
}

export function useDrawingChoice({ flowId, defaultModel }: Flow): Drawing {
  const { drawingChoices } = useSession();
  const { data: catalog, error } = useOperation('list_models', {});
  const choice = useEntries(drawingChoices).find((one) => one.flowId === flowId) ?? {
    flowId,
    modelIds: [],
    count: 1,
  };
  const offered = catalog?.models ?? [];
  const wanted =
    choice.modelIds.length > 0 ? choice.modelIds : [defaultModel || catalog?.defaultModel];
  // A model that has gone is never swapped for another behind the person's back.
  const models = offered.filter(({ id }) => wanted.includes(id));
  const maxCount = Math.floor(MAX_CANDIDATES / Math.max(1, models.length));
  const count = Math.min(choice.count, maxCount);
  return {
    offered,
    chosenIds:
      models.length > 0 && choice.modelIds.length > 0
        ? models.map(({ id }) => id)
        : choice.modelIds,
    models,
    isModelGone: Boolean(catalog) && models.length === 0,
    count,
    maxCount,
    error: catalog ? null : error,
    choose: (change) => drawingChoices.choose({ ...choice, ...change }),
  };
}
