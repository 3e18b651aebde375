import { admitWork } from '@/lib/jobs/admit/admit-work';
import { requireResultOrOpen } from '@/lib/jobs/read/read-work';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { chooseModel } from '@/lib/providers/catalog/catalog';
import { nameKey } from '@/lib/rules/names';
import { readFlow } from '@/lib/series/read-flow';
import { findLook } from '../find-look';
import { drawingOf, purchasesOf, requireDrawable } from '../look-purchase';
import { createCharacterReferenceContract as contract } from './create-character-reference.contract';
import { readCharacterReference } from './read-character-reference';

export const createCharacterReference = defineOperation(
  contract,
  async (services: PurchaseServices, call, input) => {
    const { seriesId, name, outfit } = input;
    const admission = await admitWork(services, call.caller, {
      operation: contract.name,
      requestId: input.requestId,
      maxCredits: input.maxCredits,
      input: { seriesId, name: nameKey(name), outfit: nameKey(outfit), model: input.model },
      async freeze(tx, catalog) {
        const flow = await readFlow(tx, call.caller, seriesId);
        const model = chooseModel(catalog, 'picture', input.model ?? flow.defaultModel);
        const look = findLook(flow, { kind: 'character', name, outfit });
        requireDrawable(call.caller, flow, look);
        return purchasesOf(tx, call.caller, flow, [drawingOf(flow, look, model)]);
      },
    });
    const reference = await readCharacterReference(services, call, admission, input.waitSeconds);
    requireResultOrOpen(reference.job);
    return reference;
  },
);
