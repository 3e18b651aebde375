import { findCorruption } from '@/lib/assets/assets';
import { readPauses, type Pause } from '@/lib/providers/pauses';
import type { Handle } from '@/lib/providers/provider';
import type { DetailedJob } from '../read/present-job';
import { inspectStored } from '../run/record-outcome';
import { orderOf, type JobServices } from '../state/job-row';

/** What recovery needs to know about a job, beyond its row. */
export interface RecoveryFacts {
  /** Its picture is in the store, or ready at the provider, and has not been delivered. */
  resultExists: boolean;
  /** The provider can be asked about its request. */
  traceable: boolean;
  /** The provider can be told to stop. */
  stoppable: boolean;
  /** Its delivered picture no longer matches its checksum. */
  corrupt: boolean;
  pause?: Pause;
}

export async function readRecoveryFacts(
  services: JobServices,
  job: DetailedJob,
): Promise<RecoveryFacts> {
  const { db } = services;
  const attempt = await db.jobAttempt.findUnique({
    where: { jobId_number: { jobId: job.id, number: job.attempt } },
  });
  const undelivered = attempt !== null && !job.assetId;
  const stored =
    undelivered && (await inspectStored({ services, job, assetId: attempt.assetId })) !== null;
  const handle = attempt?.handle as Handle | null | undefined;
  const provider = (await services.providers.read(db))[orderOf(job).model.provider];
  return {
    resultExists: stored || (job.status === 'submitted' && Boolean(handle?.resultUrl)),
    traceable: Boolean(handle ? provider?.poll : provider?.lookUp),
    stoppable: Boolean(provider?.cancel),
    corrupt: job.asset !== null && (await findCorruption(services.fileStore, job.asset)) !== null,
    pause: (await readPauses(db)).find((pause) => pause.provider === job.provider),
  };
}
