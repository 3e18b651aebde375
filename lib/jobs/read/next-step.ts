import { assetUri } from '@/lib/assets/assets';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import type { Pause } from '@/lib/providers/pauses';
import { isOfDesign, keepPatch } from '@/lib/rules/placement';
import type { Asset, Job, Work } from '@/prisma/client/client';
import { isOpen } from '../job.contract';
import { errorOf, orderOf } from '../state/job-row';
import { isSlow } from './slow-jobs';

type JobOfWork = Job & { work: Work; asset: Asset | null; retry: { id: string } | null };

function howToKeep(job: Job, assetId: string): string {
  const { placement } = orderOf(job);
  if (!placement || !job.flowId) return 'The picture is stored.';
  if (!isOfDesign(placement)) {
    const shots = [{ id: placement.subject.id, frameUri: assetUri(assetId) }];
    const save = { seriesId: job.flowId, episodeId: placement.variant, shots, changedOnly: true };
    return `The episode is unchanged. To keep this frame, use review_candidates, or call save_episode with ${JSON.stringify(save)}`;
  }
  const keep = JSON.stringify({ flowId: job.flowId, ...keepPatch(placement, assetUri(assetId)) });
  return `The series is unchanged. To keep this picture, use review_candidates, or call save_flow with ${keep}`;
}

function callWith(tool: string, input: object): string {
  return `call the free ${tool} with ${JSON.stringify(input)}`;
}

function howToCheck({ id, work: { operation, requestId } }: JobOfWork): string {
  return operation === 'create_character_reference'
    ? callWith('get_job_status', { kind: 'character_reference', requestId })
    : callWith('check_job', { job_id: id, waitSeconds: DEFAULT_WAIT_SECONDS });
}

/** Nothing for a job that only waits for its turn. */
export function whyItWaits(job: Job, pause: Pause | undefined): string | undefined {
  const error = errorOf(job);
  if (error?.code === 'queue_held' || !pause) return error?.message;
  if (pause.cause === 'storage')
    return `It is waiting, because nothing is bought that could not be stored. ${pause.reason}`;
  if (pause.manual || pause.cause === 'account')
    return `It is waiting, because ${job.provider} is paused until an administrator ${pause.manual ? 'resumes it.' : 'mends this:'} ${pause.reason}`;
  return `It is waiting, and goes on by itself when ${job.provider} takes requests again. ${pause.reason}`;
}

function advice(job: JobOfWork, pause: Pause | undefined): string {
  if (job.retry) return `It was retried: ${callWith('check_job', { job_id: job.retry.id })}`;
  if (job.asset?.deletedAt) return 'A person deleted its picture. Another needs a new request.';
  if (job.assetId)
    return (
      (job.status === 'succeeded' ? '' : 'The picture came late, and is free. ') +
      howToKeep(job, job.assetId)
    );
  if (!isOpen(job.status)) {
    return `Nothing was charged, and this request will not send it again. To see whether it can be retried, ${callWith('inspect_generation_job', { job_id: job.id })}`;
  }
  if (job.status === 'ambiguous') {
    return `We can't tell whether the provider took this. It is never sent again, and is charged only if its picture arrives. Do not start again: ${howToCheck(job)}`;
  }
  const wait = job.status === 'queued' ? whyItWaits(job, pause) : errorOf(job)?.message;
  const progress = isSlow(job)
    ? 'It is taking far longer than usual.'
    : 'The picture is on its way.';
  return `${wait ?? progress} Do not start again: ${howToCheck(job)}`;
}

/** The `next` of a job: what its caller should do now. */
export function nextStep(job: JobOfWork, joined: boolean, pause: Pause | undefined): string {
  const note = joined
    ? 'This call joined an identical earlier one; another picture needs a new requestId. '
    : '';
  return note + advice(job, pause);
}
