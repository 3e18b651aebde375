import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from '@/prisma/client/client';
import { messageOf, StartupError } from '../errors';
import { logError } from '../log';
import { TRANSACTION_OPTIONS, type Connection } from './connection';
import { migrate, shippedMigrations } from './migrate';
import { Presence } from './presence';

const CONNECT_TIMEOUT_MS = 10_000;
const POOL_SIZE = 10;

function logLostConnection(error: Error): void {
  logError('A database connection was lost', error.message);
}

async function migrateServer(config: pg.ClientConfig): Promise<void> {
  let opened: pg.Client | undefined;
  try {
    const client = (opened = new pg.Client(config));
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
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(
      `The database at DATABASE_URL cannot be used (${messageOf(error)}): check the setting and the server, or unset it for the embedded database.`,
    );
  } finally {
    await opened?.end();
  }
}

export async function connectServer(connectionString: string): Promise<Connection> {
  const config = { connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
  await migrateServer(config);
  const adapter = new PrismaPg(
    {
      connectionString,
      max: POOL_SIZE,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
      // The adapter reads and writes times as UTC, whatever zone the server is set to.
      // Compiling a report's query takes longer than running it.
      onConnect: (client) => client.query("SET TIME ZONE 'UTC'; SET jit = off"),
    },
    { onPoolError: logLostConnection, onConnectionError: logLostConnection },
  );
  const db = new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS });
  const presence = new Presence(config);
  return {
    db,
    channel: presence,
    join: (startUp) => presence.join(startUp),
    async close() {
      await db.$disconnect();
      await presence.close();
    },
  };
}
