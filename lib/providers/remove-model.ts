import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { changeCatalog } from './change-catalog';
import { removeModelContract } from './remove-model.contract';

export const removeModel = defineOperation(
  removeModelContract,
  async (platform: Platform, _call, { id }) => ({
    catalogVersion: await changeCatalog(platform, async (tx) => {
      // The row stays, or the next start would ship the model again.
      const { count } = await tx.catalogModel.updateMany({
        where: { id },
        data: { removed: true, edited: true },
      });
      if (count === 0) throw new AppError('not_found', `The catalog has no model ${id}.`);
    }),
  }),
);
