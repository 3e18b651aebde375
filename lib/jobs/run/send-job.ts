import { readVerified } from '@/lib/assets/assets';
import { logError, toAppError } from '@/lib/platform/log';
import type { DrawRequest, Outcome } from '@/lib/providers/provider';
import { rejected } from '@/lib/providers/rejections';
import { isOpen } from '../job.contract';
import { orderOf, submissionOf, type JobRow } from '../state/job-row';
import { LEASE_MS } from '../state/record-report';
import type { Claim } from './claim-jobs';
import { recordOutcome, type Worker, type Attempt } from './record-outcome';

/** Exactly the bytes that the receipt lists, or an error: never fewer. */
async function readReferences({ services, job }: Attempt): Promise<DrawRequest['references']> {
  const receipt = await services.db.jobReference.findMany({
    where: { jobId: job.id },
    orderBy: { position: 'asc' },
    include: { asset: true },
  });
  return Promise.all(
    receipt.map(async ({ label, sha256, asset }) => ({
      label,
      mimeType: asset.mimeType,
      bytes: await readVerified(services.fileStore, { ...asset, sha256 }),
    })),
  );
}

/** A process that was frozen after its claim must not buy a job that others have ended since. */
async function hasEnded({ services, job }: Attempt, claimedAtMs: number): Promise<boolean> {
  if (Date.now() - claimedAtMs < LEASE_MS) return false;
  return !isOpen((await services.db.job.findUniqueOrThrow({ where: { id: job.id } })).status);
}

async function submit(
  running: Attempt,
  { provider, hasReferences, claimedAtMs }: Claim,
): Promise<Outcome> {
  const submission = submissionOf(running.job, running);
  let references: DrawRequest['references'];
  try {
    references = hasReferences ? await readReferences(running) : [];
    if (await hasEnded(running, claimedAtMs))
      return rejected('cancelled', 'It had ended before it was sent.');
  } catch (error) {
    const { code, message } = toAppError(error);
    return rejected(code, `${message} Nothing was sent.`);
  }
  try {
    const mask = orderOf(running.job).masked ? references.pop() : undefined;
    return await provider.submit({ ...submission, references, mask });
  } catch (error) {
    return { kind: 'unknown', reason: toAppError(error).message };
  }
}

/** Makes the one paid call of a claimed attempt. Nothing else ever calls `submit`. */
export async function sendJob(worker: Worker, claim: Claim): Promise<JobRow> {
  const running = { ...worker, job: claim.job, assetId: claim.assetId };
  const outcome = await submit(running, claim);
  // Before the job ends and makes room, or the next would be sent to a provider that is paused.
  await worker.watch
    .note(claim, outcome)
    .catch((error: unknown) =>
      logError(`The state of ${running.job.provider} could not be recorded`, error),
    );
  return recordOutcome(running, outcome);
}
