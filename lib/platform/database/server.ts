import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from '@/prisma/client/client';
import { messageOf, StartupError } from '../errors';
import { logError } from '../log';
import { ADVISORY_LOCKS, TRANSACTION_OPTIONS, type Connection } from './connection';
import { migrate, shippedMigrations } from './migrate';

const CONNECT_TIMEOUT_MS = 10_000;
const POOL_SIZE = 10;

function logLostConnection(error: Error): void {
  logError('A database connection was lost', error.message);
}

/** The connection that migrates, and then stays open to show other processes that this one runs. */
async function connectAndMigrate(connectionString: string): Promise<pg.Client> {
  let opened: pg.Client | undefined;
  try {
    const client = (opened = new pg.Client({
      connectionString,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    }));
    client.on('error', logLostConnection);
    await client.connect();
    await migrate(
      {
        script: (sql) => client.query(sql),
        rows: async <Row>(sql: string, values?: unknown[]) =>
          (await client.query(sql, values)).rows as Row[],
      },
      await shippedMigrations(),
    );
    return client;
  } catch (error) {
    await opened?.end();
    if (error instanceof StartupError) throw error;
    throw new StartupError(
      `The database at DATABASE_URL cannot be used (${messageOf(error)}): check the setting and the server, or unset it for the embedded database.`,
    );
  }
}

export async function connectServer(connectionString: string): Promise<Connection> {
  const presence = await connectAndMigrate(connectionString);
  const adapter = new PrismaPg(
    {
      connectionString,
      max: POOL_SIZE,
      // The adapter reads and writes times as UTC, whatever zone the server is set to.
      onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
    },
    { onPoolError: logLostConnection, onConnectionError: logLostConnection },
  );
  const db = new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS });
  const lock = [ADVISORY_LOCKS.presence];
  return {
    db,
    async join(startUp) {
      const { rows } = await presence.query<{ alone: boolean }>(
        'SELECT pg_try_advisory_lock($1) AS alone',
        lock,
      );
      const alone = rows[0]?.alone === true;
      // A second process waits here until the first has finished its start-up.
      await presence.query('SELECT pg_advisory_lock_shared($1)', lock);
      await startUp(alone);
      if (alone) await presence.query('SELECT pg_advisory_unlock($1)', lock);
    },
    async close() {
      await db.$disconnect();
      await presence.end();
    },
  };
}
