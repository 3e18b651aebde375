import type { Admission } from '@/lib/jobs/admit-work';
import { JOB_DETAILS, presentJob } from '@/lib/jobs/present-job';
import { waitForJobs } from '@/lib/jobs/wait-for-jobs';
import type { Call } from '@/lib/platform/caller';
import type { Platform } from '@/lib/platform/platform';
import type { CharacterReference } from './create-character-reference.contract';

export async function readCharacterReference(
  platform: Platform,
  call: Call,
  { workId, how }: Admission,
  waitSeconds: number,
): Promise<CharacterReference> {
  await waitForJobs(platform, call, { workId }, waitSeconds);
  const row = await platform.db.job.findFirstOrThrow({ where: { workId }, include: JOB_DETAILS });
  const job = presentJob(platform, row, how);
  return {
    name: job.subject?.name ?? '',
    outfit: job.subject?.outfit ?? '',
    referenceUri: job.image?.uri,
    previewUrl: job.image?.previewUrl,
    requestId: job.requestId,
    job,
  };
}
