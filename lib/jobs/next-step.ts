import { assetUri } from '@/lib/assets/assets';
import type { Placement } from '@/lib/assets/candidates';
import { EVERYDAY, SPACESUIT } from '@/lib/platform/names';
import type { Job, Work } from '@/prisma/client/client';
import { orderOf } from './job-row';

type JobOfWork = Job & { work: Work };

/** By id, so that the arguments still work after a rename. */
function keepArguments(
  flowId: string,
  { subject, variant }: Placement,
  referenceImageUri: string,
): object {
  const outfit = variant === SPACESUIT ? { name: SPACESUIT } : { id: variant };
  const kept =
    variant === EVERYDAY ? { referenceImageUri } : { outfits: [{ ...outfit, referenceImageUri }] };
  return { flowId, characters: [{ id: subject.id, ...kept }] };
}

function howToKeep(job: Job, assetId: string): string {
  const { placement } = orderOf(job);
  if (!placement || !job.flowId) return 'The picture is stored.';
  const keep = JSON.stringify(keepArguments(job.flowId, placement, assetUri(assetId)));
  return `The series is unchanged. To keep this picture, call save_flow with ${keep}`;
}

function howToCheck({ work }: JobOfWork): string {
  const check = JSON.stringify({ kind: 'character_reference', requestId: work.requestId });
  return `Do not start again: call the free get_job_status with ${check}`;
}

function advice(job: JobOfWork): string {
  switch (job.status) {
    case 'queued':
    case 'submitting':
    case 'submitted':
    case 'fetched':
      return `The picture is on its way. ${howToCheck(job)}`;
    case 'ambiguous':
      return `We can't tell whether the provider took this. It is never sent again, and is charged only if its picture arrives. ${howToCheck(job)}`;
    case 'succeeded':
    case 'failed':
    case 'cancelled':
      if (!job.assetId) return 'Nothing was charged. Another try needs a new requestId.';
      return (
        (job.status === 'succeeded' ? '' : 'The picture came late, and is free. ') +
        howToKeep(job, job.assetId)
      );
  }
}

/** The `next` of a job: what its caller should do now. */
export function nextStep(job: JobOfWork, joined: boolean): string {
  const note = joined
    ? 'This call joined an identical open one; another picture needs a new requestId. '
    : '';
  return note + advice(job);
}
