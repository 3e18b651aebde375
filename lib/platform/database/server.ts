import pg from 'pg';
import { messageOf, StartupError } from '@/lib/rules/errors';
import { PrismaClient } from '@/prisma/client/client';
import {
  ADVISORY_LOCKS,
  TRANSACTION_OPTIONS,
  UPGRADE,
  type Connection,
  type SqlSession,
} from './connection';
import { migrate, shippedMigrations } from './migrate';
import { Presence } from './presence';
import { configOf, logLostConnection, PreparingAdapter } from './server-pool';

async function withSession<Result>(
  connectionString: string,
  work: (session: SqlSession) => Promise<Result>,
): Promise<Result> {
  let opened: pg.Client | undefined;
  try {
    const client = (opened = new pg.Client(configOf(connectionString)));
    client.on('error', logLostConnection);
    await client.connect();
    return await work({
      script: (sql) => client.query(sql),
      rows: async <Row>(sql: string, values?: unknown[]) =>
        (await client.query(sql, values)).rows as Row[],
    });
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(
      `The database at DATABASE_URL cannot be used (${messageOf(error)}): check the setting and the server, or unset it for the embedded database.`,
    );
  } finally {
    await opened?.end();
  }
}

/** A studio that starts meanwhile waits for the lock of the migrations. */
export function withSoleServerSession<Result>(
  connectionString: string,
  work: (session: SqlSession) => Promise<Result>,
): Promise<Result> {
  return withSession(connectionString, async (session) => {
    const { presence, migrations } = ADVISORY_LOCKS;
    const locked = await session.rows(
      `SELECT 1 WHERE pg_try_advisory_lock(${presence}) AND pg_try_advisory_lock(${migrations})`,
    );
    if (locked.length > 0) return work(session);
    throw new StartupError(
      'Another Flow Studio is using the database at DATABASE_URL: name an empty one.',
    );
  });
}

export async function connectServer(
  connectionString: string,
  prepare = UPGRADE,
): Promise<Connection> {
  await withSession(connectionString, (session) =>
    prepare(session, async () => migrate(session, await shippedMigrations())),
  );
  const adapter = new PreparingAdapter(connectionString);
  const db = new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS });
  const presence = new Presence(configOf(connectionString));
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
