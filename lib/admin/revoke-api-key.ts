import { announceCancels, cancelJobs } from '@/lib/jobs/cancel-jobs';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import { revokeApiKeyContract } from './revoke-api-key.contract';

const KEY_REVOKED = { code: 'access_revoked', message: 'The key that asked for it was revoked.' };

export const revokeApiKey = defineOperation(
  revokeApiKeyContract,
  async (services: PurchaseServices, _call, { keyId }) => {
    const jobs = await services.db.$transaction(async (tx) => {
      const key = await tx.apiKey.findUnique({ where: { id: keyId } });
      if (!key) throw new AppError('not_found', `There is no key ${keyId}.`);
      const changed = await cancelJobs(tx, { workspaceId: key.workspaceId, keyId }, KEY_REVOKED);
      await tx.apiKey.updateMany({
        where: { id: keyId, revokedAt: null },
        data: { revokedAt: new Date() },
      });
      return changed;
    });
    announceCancels(services, jobs);
    return { keyId, cancelledJobs: jobs.filter(({ status }) => status === 'cancelled').length };
  },
);
