import { findCorruption } from '@/lib/assets/assets';
import { pauseOf, readPauses, type Pause } from '@/lib/providers/pauses';
import type { Handle } from '@/lib/providers/provider';
import { adapterOf } from '../kinds/kinds';
import type { DetailedJob } from '../read/present-job';
import { inspectStored } from '../run/store-result';
import type { JobServices } from '../state/job-row';

/** What recovery needs to know about a job, beyond its row. */
export interface RecoveryFacts {
  /** Its result is in the store, or ready at the provider, and has not been delivered. */
  resultExists: boolean;
  /** The provider can be asked about its request. */
  traceable: boolean;
  /** The provider can be told to stop. */
  stoppable: boolean;
  /** Its delivered result no longer matches its checksum. */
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
  const adapter = adapterOf((await services.providers.read(db))[job.provider], job);
  return {
    resultExists: stored || (job.status === 'submitted' && Boolean(handle?.resultUrl)),
    traceable: Boolean(handle ? adapter?.poll : adapter?.lookUp),
    stoppable: Boolean(adapter?.cancel),
    corrupt: job.asset !== null && (await findCorruption(services.fileStore, job.asset)) !== null,
    pause: pauseOf(await readPauses(db), job),
  };
}
