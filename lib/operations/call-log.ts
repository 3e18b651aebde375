import { Counter, Histogram, Registry } from 'prom-client';
import { log, type LogFields } from '@/lib/platform/log';

/** The histogram's buckets, from a quick read to the longest wait. */
const BUCKET_SECONDS = [0.005, 0.025, 0.1, 0.5, 2, 10, 60, 600];

export interface EndedCall {
  operation: string;
  /** `ok`, or the error's code. */
  outcome: string;
  startedAt: number;
  /** Counted, but logged only at the level `debug`. */
  routine: boolean;
  fields: LogFields;
  /** The output or the error, from which only ids are taken. */
  answer: object;
}

/** The ids that link a call's log line to the lines of its jobs. */
function idsOf(answer: object): LogFields {
  const job = 'job' in answer && answer.job ? answer.job : answer;
  const { requestId, workId, jobId } = job as LogFields;
  return { requestId, workId, jobId };
}

/** Tells the operator about this process's calls: a line for each, and counts for Prometheus. */
export class CallLog {
  readonly registry = new Registry();
  readonly #calls = new Counter({
    name: 'flow_studio_calls_total',
    help: 'Calls that this process has answered.',
    labelNames: ['operation', 'outcome'],
    registers: [this.registry],
  });
  readonly #seconds = new Histogram({
    name: 'flow_studio_call_seconds',
    help: 'How long they took, with any wait for a picture.',
    labelNames: ['operation'],
    buckets: BUCKET_SECONDS,
    registers: [this.registry],
  });

  record({ operation, outcome, startedAt, routine, fields, answer }: EndedCall): void {
    const ms = performance.now() - startedAt;
    this.#calls.inc({ operation, outcome });
    this.#seconds.observe({ operation }, ms / 1000);
    const level = routine ? 'debug' : 'info';
    if (log.isLevelEnabled(level))
      log[level]({ ...fields, ...idsOf(answer), operation, outcome, ms: Math.round(ms) }, 'call');
  }
}
