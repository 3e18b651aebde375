import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import {
  Logger,
  makeWorkerUtils,
  runTaskList,
  type WorkerPool,
  type WorkerPoolOptions,
} from 'graphile-worker';
import { messageOf, StartupError } from '@/lib/rules/errors';
import type { Queries } from './database/connection';
import { logError } from './log';

/** Jobs and exports each keep one connection for LISTEN, and share the rest to take and delete tasks. */
const POOL_SIZE = 4;
const CONNECT_TIMEOUT_MS = 10_000;
const RESTART_AFTER_MS = 1000;
/** While the database is away, graphile-worker would go on trying for minutes. */
const STOP_WITHIN_MS = 3000;

const OPTIONS: WorkerPoolOptions = {
  concurrency: 1,
  noHandleSignals: true,
  logger: new Logger(() => (level, message) => {
    if (level === 'error') logError('The task queue met a fault', message);
  }),
  // Only the batched writes are repeated after a lost connection. The others reject, unhandled.
  preset: { worker: { completeJobBatchDelay: 50, failJobBatchDelay: 50 } },
};

/**
 * graphile-worker, through which any process wakes one that can do some work. A task carries no
 * work itself, and only tells a process to look at the rows. So it may be repeated, or be lost.
 */
export class TaskQueue {
  readonly #workers = new Set<WorkerPool>();
  #stopped = false;

  private constructor(private readonly pool: pg.Pool) {}

  static async open(connectionString: string): Promise<TaskQueue> {
    const pgPool = new pg.Pool({
      connectionString,
      max: POOL_SIZE,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      // Taking or clearing a task need not wait for the disk: at worst it is run again.
      onConnect: (client) => client.query('SET synchronous_commit = off'),
    });
    // Whoever was using the connection reports it. An error without a listener would end the process.
    pgPool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    try {
      // Migrates its schema.
      const utils = await makeWorkerUtils({ logger: OPTIONS.logger, pgPool });
      // A worker that was killed may have left one behind.
      await utils.cleanup({ tasks: ['DELETE_PERMAFAILED_JOBS'] });
      await utils.release();
      return new TaskQueue(pgPool);
    } catch (error) {
      await pgPool.end();
      throw new StartupError(
        `The job queue cannot be set up (${messageOf(error)}): let the user of DATABASE_URL create the schema graphile_worker.`,
      );
    }
  }

  /** Waiting tasks of one `group` are merged. Whoever adds to a group holds its row until the commit. */
  async add(db: Queries, task: string, group: string): Promise<void> {
    await db.$executeRaw`
      SELECT FROM graphile_worker.add_job(
        ${task}::text, job_key => ${`${task}:${group}`}::text, flags => ARRAY[${task}::text])`;
  }

  /**
   * Runs tasks, one at a time, until `stop`. It starts over if graphile-worker gives up during a
   * long outage. The tasks that `declined` names at the moment are left to other processes.
   */
  async work(tasks: Record<string, () => Promise<void>>, declined?: () => string[]): Promise<void> {
    const options = { ...OPTIONS, forbiddenFlags: declined };
    while (!this.#stopped) {
      const workers = runTaskList(options, tasks, this.pool);
      this.#workers.add(workers);
      await workers.promise.catch((error: unknown) => logError('The task queue stopped', error));
      this.#workers.delete(workers);
      await sleep(RESTART_AFTER_MS, undefined, { ref: false });
    }
  }

  async stop(): Promise<void> {
    if (this.#stopped) return;
    this.#stopped = true;
    const stopping = Promise.allSettled(
      [...this.#workers].flatMap((workers) => [workers.gracefulShutdown(), workers.promise]),
    ).then(() => this.pool.end());
    await Promise.race([stopping, sleep(STOP_WITHIN_MS, undefined, { ref: false })]);
  }
}
