import type { z } from 'zod';
import { admitWork } from '@/lib/jobs/admit/admit-work';
import { readWork } from '@/lib/jobs/read/read-work';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { chooseModel } from '@/lib/providers/catalog/catalog';
import { invalidField } from '@/lib/rules/errors';
import { MAX_CANDIDATES } from '@/lib/rules/limits';
import { nameKey } from '@/lib/rules/names';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { readFlow } from '@/lib/series/read-flow';
import { findSlot } from '../find-slot';
import { drawingOf, purchasesOf, requireDrawable } from '../look-purchase';
import { createCandidatesContract as contract } from './create-candidates.contract';

type Input = z.output<typeof contract.input>;

function modelIdsOf({ model, models, count }: Input): (string | undefined)[] {
  if (!models) return [model];
  if (model) throw invalidField('models', 'goes instead of model, not beside it');
  if (models.length * count > MAX_CANDIDATES) {
    throw invalidField('count', `would pass the limit of ${MAX_CANDIDATES} pictures in all`);
  }
  return models;
}

export const createCandidates = defineOperation(
  contract,
  async (services: PurchaseServices, call, input) => {
    const { caller } = call;
    const { requestId, waitSeconds, maxCredits, subject, ...request } = input;
    const modelIds = modelIdsOf(input);
    const names = {
      name: nameKey(subject.name ?? ''),
      outfit: nameKey(subject.outfit ?? EVERYDAY),
    };
    const admission = await admitWork(services, caller, {
      operation: contract.name,
      requestId,
      maxCredits,
      input: { ...request, subject: { ...subject, ...names } },
      async freeze(tx, catalog) {
        const flow = await readFlow(tx, caller, input.seriesId);
        const slot = await findSlot(tx, flow, subject);
        requireDrawable(caller, flow, slot, 'subject.');
        const drawings = modelIds.flatMap((id) => {
          const model = chooseModel(catalog, 'picture', id ?? flow.defaultModel);
          return Array.from({ length: input.count }, () => drawingOf(flow, slot, model, input));
        });
        return purchasesOf(tx, caller, flow, drawings);
      },
    });
    return readWork(services, call, admission, waitSeconds);
  },
);
