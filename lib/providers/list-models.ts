import { defineOperation } from '@/lib/platform/define-operation';
import { readCatalog, type ProviderServices } from './catalog';
import { listModelsContract } from './list-models.contract';

export const listModels = defineOperation(
  listModelsContract,
  async ({ db, providers }: ProviderServices) => {
    const { version, usable } = await readCatalog(db, providers);
    return { catalogVersion: version, defaultModel: usable[0]?.id, models: usable };
  },
);
