import { defineOperation } from '@/lib/platform/define-operation';
import { tellApart } from '@/lib/rules/names';
import { readPauses } from '../pauses';
import { modelsOf, readCatalog, type ProviderServices } from './catalog';
import { listModelsContract } from './list-models.contract';
import { qualitiesOf } from './qualities';
import { referenceNoteOf } from './reference-notes';

/** The released answer has these for every model. */
const TAKES_NO_PICTURES = { maxReferences: 0, takesMask: false, sizes: {} };

export const listModels = defineOperation(
  listModelsContract,
  async ({ db, providers, settings }: ProviderServices, _call, { kind }) => {
    const catalog = await readCatalog(db, providers);
    const usable = modelsOf(catalog, kind);
    return {
      catalogVersion: catalog.version,
      defaultModel: usable[0]?.id,
      pausedProviders: (await readPauses(db)).filter((pause) => (pause.kind ?? kind) === kind),
      models: tellApart(usable, 'label', ({ id }) => id).map((model) => ({
        ...TAKES_NO_PICTURES,
        ...model,
        ...qualitiesOf(model, usable),
        referenceNote: referenceNoteOf(settings, model),
      })),
    };
  },
);
