import type { Database, SqlSession } from './connection';

/** Reads the database as it was at one moment. */
export type Snapshot = Pick<SqlSession, 'rows'>;

export type SnapshotRunner = <Result>(
  work: (snapshot: Snapshot) => Promise<Result>,
) => Promise<Result>;

/** Audits and backups read whole tables, so they may take far longer than any other transaction. */
const TIMEOUT_MS = 24 * 3_600_000;

const runners = new WeakMap<Database, SnapshotRunner>();

/** For a database on which a long transaction would keep everyone else waiting. */
export function setSnapshotRunner(db: Database, runner: SnapshotRunner): void {
  runners.set(db, runner);
}

export function inSnapshotTransaction<Result>(
  db: Database,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(
    (tx) => work({ rows: (sql, values = []) => tx.$queryRawUnsafe(sql, ...values) }),
    { isolationLevel: 'RepeatableRead', timeout: TIMEOUT_MS },
  );
}

/** Runs a long read of one moment, beside the studio's other work. `work` must not use `db`. */
export function withSnapshot<Result>(
  db: Database,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const runner = runners.get(db);
  return runner ? runner(work) : inSnapshotTransaction(db, work);
}

/** The rows of a query, `count` at a time. Read one query to its end before starting the next. */
export async function* inBatches<Row>(
  snapshot: Snapshot,
  sql: string,
  count: number,
): AsyncGenerator<Row[]> {
  await snapshot.rows(`DECLARE batches NO SCROLL CURSOR FOR ${sql}`);
  for (let isLast = false; !isLast;) {
    const rows = await snapshot.rows<Row>(`FETCH ${count} FROM batches`);
    isLast = rows.length < count;
    yield rows;
  }
  await snapshot.rows('CLOSE batches');
}
