import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { within } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/rules/errors';
import { createCharacterReferenceContract } from './create-character-reference.contract';
import { getJobStatusContract } from './get-job-status.contract';
import { readCharacterReference } from './read-character-reference';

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
