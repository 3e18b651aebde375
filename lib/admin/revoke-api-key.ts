import { cancelJobs } from '@/lib/jobs/cancel-jobs';
import { announceJob } from '@/lib/jobs/record-report';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { revokeApiKeyContract } from './revoke-api-key.contract';

const KEY_REVOKED = { code: 'access_revoked', message: 'The key that asked for it was revoked.' };

export const revokeApiKey = defineOperation(
  revokeApiKeyContract,
  async (platform: Platform, _call, { keyId }) => {
    const jobs = await platform.db.$transaction(async (tx) => {
      const key = await tx.apiKey.findUnique({ where: { id: keyId } });
      if (!key) throw new AppError('not_found', `There is no key ${keyId}.`);
      const changed = await cancelJobs(
        tx,
        { workspaceId: key.workspaceId, work: { keyId } },
        KEY_REVOKED,
      );
      await tx.apiKey.updateMany({
        where: { id: keyId, revokedAt: null },
        data: { revokedAt: new Date() },
      });
      return changed;
    });
    for (const job of jobs) announceJob(platform, job);
    return { keyId, cancelledJobs: jobs.filter(({ status }) => status === 'cancelled').length };
  },
);
