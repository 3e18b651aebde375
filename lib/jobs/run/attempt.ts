import type { JobRow, JobServices } from '../state/job-row';
import type { ResultBatcher } from './result-batcher';
import type { StoreCheck } from './store-check';
import type { ProviderWatch } from './watch-providers';

/** What all the jobs that one process runs share. */
export interface Worker {
  services: JobServices;
  /** Aborts when the process is shutting down. */
  stopping: AbortSignal;
  store: StoreCheck;
  watch: ProviderWatch;
  batcher: ResultBatcher;
}

/** A job's current attempt, which this process is working on. */
export interface Attempt extends Worker {
  job: JobRow;
  /** The id, and so the storage key, of the file that this attempt brings. */
  assetId: string;
}
