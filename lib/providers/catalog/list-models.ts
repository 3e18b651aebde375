import { defineOperation } from '@/lib/platform/define-operation';
import { tellApart } from '@/lib/rules/names';
import { readPauses } from '../pauses';
import { readCatalog, type ProviderServices } from './catalog';
import { listModelsContract } from './list-models.contract';
import { referenceNoteOf } from './reference-notes';

export const listModels = defineOperation(
  listModelsContract,
  async ({ db, providers, settings }: ProviderServices) => {
    const { version, usable } = await readCatalog(db, providers);
    return {
      catalogVersion: version,
      defaultModel: usable[0]?.id,
      pausedProviders: await readPauses(db),
      models: tellApart(usable, 'label', ({ id }) => id).map((model) => ({
        ...model,
        referenceNote: referenceNoteOf(settings, model),
      })),
    };
  },
);
