import type { Queries } from '@/lib/platform/database/connection';
import type { JobError } from '../job.contract';

const HELD: JobError = {
  code: 'queue_held',
  message:
    'This studio runs on a copy of its data, and the original may buy this job too. It waits until an administrator confirms the studio.',
};

/** Keeps the jobs that exist now from being sent, and tells them why. Later purchases go ahead. */
export async function holdQueue(tx: Queries): Promise<void> {
  await tx.$executeRaw`UPDATE "Installation" SET "heldThroughSequence" = (SELECT max(sequence) FROM "Job")`;
  await tx.job.updateMany({ where: { status: 'queued' }, data: { error: HELD } });
}

export async function releaseQueue(tx: Queries): Promise<void> {
  await tx.installation.updateMany({ data: { heldThroughSequence: null } });
  await tx.$executeRaw`
    UPDATE "Job" SET error = NULL WHERE status = 'queued' AND error ->> 'code' = ${HELD.code}`;
}
