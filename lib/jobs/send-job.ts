import { readVerified } from '@/lib/assets/assets';
import { logError, toAppError } from '@/lib/platform/log';
import { notePause } from '@/lib/providers/pauses';
import type { DrawRequest, Outcome } from '@/lib/providers/provider';
import { orderOf, submissionOf, type JobRow } from './job-row';
import { recordOutcome, type Turn } from './record-outcome';

/** Exactly the bytes that the receipt lists, or an error: never fewer. */
async function readReferences({ services, job }: Turn): Promise<DrawRequest['references']> {
  const receipt = await services.db.jobReference.findMany({
    where: { jobId: job.id },
    orderBy: { position: 'asc' },
    include: { asset: true },
  });
  return Promise.all(
    receipt.map(async ({ label, sha256, asset }) => ({
      label,
      mimeType: asset.mimeType,
      bytes: await readVerified(services.images, { ...asset, sha256 }),
    })),
  );
}

async function submit(turn: Turn): Promise<Outcome> {
  const submission = submissionOf(turn.job, turn);
  let references: DrawRequest['references'];
  const { provider } = turn;
  try {
    references = turn.hasReferences === false ? [] : await readReferences(turn);
  } catch (error) {
    const { code, message } = toAppError(error);
    return { kind: 'rejected', code, reason: `${message} Nothing was sent.`, mayBeBilled: false };
  }
  try {
    if (!provider) return { kind: 'refused', reason: 'The provider is no longer set up.' };
    const mask = orderOf(turn.job).masked ? references.pop() : undefined;
    return await provider.submit({ ...submission, references, mask });
  } catch (error) {
    return { kind: 'unknown', reason: toAppError(error).message };
  }
}

/** Makes the one paid call of a claimed attempt. Nothing else ever calls `submit`. */
export async function sendJob(turn: Turn): Promise<JobRow> {
  const outcome = await submit(turn);
  // Before the job ends and makes room, or the next would be sent to a provider that is paused.
  await notePause(turn.services, turn.job.provider, outcome, turn.probing).catch((error: unknown) =>
    logError(`The state of ${turn.job.provider} could not be recorded`, error),
  );
  return recordOutcome(turn, outcome);
}
