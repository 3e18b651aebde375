import { readVerified } from '@/lib/assets/assets';
import { logError, toAppError } from '@/lib/platform/log';
import { inputFileOf } from '@/lib/providers/input-file';
import type { InputFile, Outcome, Submission } from '@/lib/providers/provider';
import { rejected } from '@/lib/providers/rejections';
import { isOpen } from '@/lib/rules/job-status';
import { kindOf, orderOf } from '../kinds/kinds';
import type { JobRow } from '../state/job-row';
import { LEASE_MS } from '../state/record-report';
import type { Attempt, Worker } from './attempt';
import type { Claim } from './claim-jobs';
import { recordOutcome } from './record-outcome';

/** Exactly the files that the receipt lists, or an error: never fewer. All are checked before any is sent. */
async function readInputs({ services, job }: Attempt): Promise<(InputFile & { label: string })[]> {
  const receipt = await services.db.jobReference.findMany({
    where: { jobId: job.id },
    orderBy: { position: 'asc' },
    include: { asset: true },
  });
  const files = [];
  for (const { label, sha256, asset } of receipt) {
    const read = (): Promise<Buffer> => readVerified(services.fileStore, { ...asset, sha256 });
    files.push({ label, ...inputFileOf(asset.mimeType, await read(), read) });
  }
  return files;
}

/** A process that was frozen after its claim must not buy a job that others have ended since. */
async function hasEnded({ services, job }: Attempt, claimedAtMs: number): Promise<boolean> {
  if (Date.now() - claimedAtMs < LEASE_MS) return false;
  return !isOpen((await services.db.job.findUniqueOrThrow({ where: { id: job.id } })).status);
}

async function submit(
  running: Attempt,
  { adapter, hasReferences, claimedAtMs }: Claim,
): Promise<Outcome> {
  const { job, assetId } = running;
  let request: Submission;
  try {
    const files = hasReferences ? await readInputs(running) : [];
    request = kindOf(job).requestOf(orderOf(job), assetId, files);
    if (await hasEnded(running, claimedAtMs))
      return rejected('cancelled', 'It had ended before it was sent.');
  } catch (error) {
    const { code, message } = toAppError(error);
    return rejected(code, `${message} Nothing was sent.`);
  }
  try {
    return await adapter.submit(request);
  } catch (error) {
    return { kind: 'unknown', reason: toAppError(error).message };
  }
}

/** Makes the one paid call of a claimed attempt. Nothing else ever calls `submit`. */
export async function sendJob(worker: Worker, claim: Claim): Promise<JobRow> {
  const running = { ...worker, job: claim.job, assetId: claim.assetId };
  const outcome = await submit(running, claim);
  // A pause is recorded before this job ends, or the next job would be sent in its place.
  await worker.watch
    .note(claim, outcome)
    .catch((error: unknown) =>
      logError(`The state of ${running.job.provider} could not be recorded`, error),
    );
  return recordOutcome(running, outcome);
}
