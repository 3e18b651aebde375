import { admitWork } from '@/lib/jobs/admit/admit-work';
import { readOnlyJob, requireResultOrOpen } from '@/lib/jobs/read/read-work';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { within } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { chooseModel } from '@/lib/providers/catalog/catalog';
import { AppError } from '@/lib/rules/errors';
import { nameKey } from '@/lib/rules/names';
import { readFlow } from '@/lib/series/read-flow';
import {
  createCharacterReferenceContract,
  getJobStatusContract,
  type CharacterReference,
} from './character-reference.contract';
import { findLook } from './find-look';
import { drawingOf, purchasesOf, requireDrawable } from './look-purchase';

export async function readCharacterReference(
  ...args: Parameters<typeof readOnlyJob>
): Promise<CharacterReference> {
  const job = await readOnlyJob(...args);
  return {
    name: job.subject?.name ?? '',
    outfit: job.subject?.outfit ?? '',
    referenceUri: job.image?.uri,
    previewUrl: job.image?.previewUrl,
    requestId: job.requestId,
    job,
  };
}

export const createCharacterReference = defineOperation(
  createCharacterReferenceContract,
  async (services: PurchaseServices, call, input) => {
    const { seriesId, name, outfit } = input;
    const admission = await admitWork(services, call.caller, {
      operation: createCharacterReferenceContract.name,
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

export const getJobStatus = defineOperation(
  getJobStatusContract,
  async (platform: PurchaseServices, call, input) => {
    const { requestId } = input;
    const work = await platform.db.work.findFirst({
      where: {
        workspaceId: call.caller.workspaceId,
        requestId,
        jobs: { some: within(call.caller) },
        operation: createCharacterReferenceContract.name,
      },
    });
    if (!work) {
      throw new AppError(
        'not_found',
        `No character reference was bought under the requestId ${requestId}.`,
        {
          next: 'Call create_character_reference with that same requestId, which never charges twice.',
        },
      );
    }
    return readCharacterReference(
      platform,
      call,
      { workId: work.id, how: 'admitted' },
      input.waitSeconds,
    );
  },
);
