import { accountIdOf } from '@/lib/rules/providers';
import type { OutputOf } from './call';
import { useOperation } from './use-operation';

export type Pause = OutputOf<'list_models'>['pausedProviders'][number];

interface Catalog {
  pauses: Pause[];
  /** A model that has left the catalog goes by its id. */
  labelOf: (modelId: string) => string;
  pauseOf: (modelId: string) => Pause | undefined;
}

/** No event tells of a pause's end. */
const PAUSE_POLL_MS = 5_000;

export function useCatalog(): Catalog {
  const { data } = useOperation(
    'list_models',
    {},
    { pollAfterMs: ({ pausedProviders }) => pausedProviders.length > 0 && PAUSE_POLL_MS },
  );
  const pauses = data?.pausedProviders ?? [];
  const models = new Map(data?.models.map((model) => [model.id, model]));
  return {
    pauses,
    labelOf: (modelId) => models.get(modelId)?.label ?? modelId,
    pauseOf(modelId) {
      const model = models.get(modelId);
      return model && pauses.find(({ provider }) => provider === accountIdOf(model));
    },
  };
}
