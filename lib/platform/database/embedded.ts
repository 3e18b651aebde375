import { rm } from 'node:fs/promises';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import type { SqlDriverAdapterFactory } from '@prisma/client/runtime/client';
import { Mutex } from 'async-mutex';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { PrismaClient } from '@/prisma/client/client';
import { databaseFolder } from '../data-folder';
import { logError } from '../log';
import {
  PLAN_ANEW,
  TRANSACTION_OPTIONS,
  UPGRADE,
  type Connection,
  type SqlSession,
} from './connection';
import { openDurablePGlite } from './durable-pglite';
import { embeddedSnapshots, snapshotFolder } from './embedded-snapshot';
import { lockDataFolder } from './folder-lock';
import { PreparedStatements } from './prepared';
import { setSnapshotRunner } from './snapshot';
import { upgradeKeepingCopy } from './upgrade-copy';
import { scheduleUpkeep } from './upkeep';

/**
 * PGlite is one connection, so statements and transactions take turns. Transactions are run here
 * and not by the adapter, which drops the error of a failed COMMIT and ignores isolation levels.
 */
async function createAdapter(pglite: PGlite, connection: Mutex): Promise<SqlDriverAdapterFactory> {
  // Outside its own transactions, the adapter calls nothing but `query`.
  const prepared = new PreparedStatements(pglite) as unknown as PGlite;
  const inner = await new PrismaPGlite(prepared).connect();
  type SqlQuery = Parameters<typeof inner.queryRaw>[0];
  // PGlite answers without ever leaving the microtask queue, which would starve timers and sockets.
  const queries = {
    provider: inner.provider,
    adapterName: inner.adapterName,
    queryRaw: (query: SqlQuery) => yieldToEventLoop().then(() => inner.queryRaw(query)),
    executeRaw: (query: SqlQuery) => yieldToEventLoop().then(() => inner.executeRaw(query)),
  };
  return {
    provider: inner.provider,
    adapterName: inner.adapterName,
    connect: async () => ({
      ...queries,
      queryRaw: (query) => connection.runExclusive(() => queries.queryRaw(query)),
      executeRaw: (query) => connection.runExclusive(() => queries.executeRaw(query)),
      executeScript: async (script) =>
        void (await connection.runExclusive(() => pglite.exec(script))),
      getConnectionInfo: () => ({ supportsRelationJoins: true }),
      dispose: async () => {},
      async startTransaction(isolation) {
        const release = await connection.acquire();
        try {
          await pglite.exec(
            isolation ? `BEGIN ISOLATION LEVEL ${isolation}; ${PLAN_ANEW}` : 'BEGIN',
          );
        } catch (error) {
          release();
          throw error;
        }
        // Prisma sends COMMIT or ROLLBACK as a statement, and then calls one of these.
        let ended = false;
        const end = async (): Promise<void> => {
          if (ended) return;
          ended = true;
          try {
            if (pglite.isInTransaction()) await pglite.exec('ROLLBACK');
          } finally {
            release();
          }
        };
        return { ...queries, options: { usePhantomQuery: false }, commit: end, rollback: end };
      },
    }),
  };
}

function sessionOf(pglite: PGlite): SqlSession {
  return {
    script: (sql) => pglite.exec(sql),
    rows: async <Row>(sql: string, values?: unknown[]) =>
      (await pglite.query<Row>(sql, values)).rows,
  };
}

export async function withEmbeddedSession<Result>(
  dataFolder: string,
  work: (session: SqlSession) => Promise<Result>,
): Promise<Result> {
  const unlock = await lockDataFolder(dataFolder);
  try {
    const pglite = await openDurablePGlite(databaseFolder(dataFolder));
    return await work(sessionOf(pglite)).finally(() => pglite.close());
  } finally {
    await unlock();
  }
}

export async function connectEmbedded(dataFolder: string, prepare = UPGRADE): Promise<Connection> {
  const unlock = await lockDataFolder(dataFolder);
  let opened: PGlite | undefined;
  try {
    const folder = databaseFolder(dataFolder);
    const removeCopy = (): Promise<void> =>
      rm(snapshotFolder(folder), { recursive: true, force: true, maxRetries: 3 });
    // A process that was killed during an audit or a backup leaves its copy behind.
    await removeCopy();
    const pglite = (opened = await openDurablePGlite(folder));
    const session = sessionOf(pglite);
    await prepare(session, () => upgradeKeepingCopy(session, folder));
    const connection = new Mutex();
    const adapter = await createAdapter(pglite, connection);
    const db = new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS });
    const upkeep = new Mutex();
    const stopUpkeep = scheduleUpkeep(pglite, { connection, upkeep }, dataFolder);
    return {
      db,
      join(startUp) {
        // Only a studio joins. A command has the database to itself, and needs no copy.
        setSnapshotRunner(db, embeddedSnapshots(db, folder, upkeep));
        return startUp(true);
      },
      async close() {
        stopUpkeep();
        // Closing takes a checkpoint.
        await upkeep.runExclusive(() => connection.runExclusive(() => pglite.close()));
        await db.$disconnect();
        // The process ends next, without waiting for an audit or a backup that still reads it.
        await removeCopy().catch((error: unknown) =>
          logError('The copy of the database was not removed', error),
        );
        await unlock();
      },
    };
  } catch (error) {
    await opened?.close();
    await unlock();
    throw error;
  }
}
