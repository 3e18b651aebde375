import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { logError } from '../log';
import { ADVISORY_LOCKS, type Channel, type ChannelListener } from './connection';

const CHANNEL = 'flow_studio';
const RECONNECT_EVERY_MS = 500;
/** A connection that a firewall or a failover has dropped in silence is noticed only by using it. */
const HEARTBEAT_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 30_000;

/**
 * A process's own connection, which is opened again whenever it is lost. Its shared lock shows the
 * other processes that this one runs, and it carries their messages by LISTEN and NOTIFY.
 */
export class Presence implements Channel {
  #client: pg.Client | undefined;
  #listener: ChannelListener | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(private readonly config: pg.ClientConfig) {}

  async join(startUp: (alone: boolean) => Promise<void>): Promise<void> {
    const lock = [ADVISORY_LOCKS.presence];
    await this.#connect(async (client) => {
      const { rows } = await client.query<{ alone: boolean }>(
        'SELECT pg_try_advisory_lock($1) AS alone',
        lock,
      );
      const alone = rows[0]?.alone === true;
      // A second process waits here until the first has finished its start-up.
      await client.query('SELECT pg_advisory_lock_shared($1)', lock);
      await startUp(alone);
      if (alone) await client.query('SELECT pg_advisory_unlock($1)', lock);
    });
    this.#heartbeat = setInterval(() => void this.send([]), HEARTBEAT_EVERY_MS).unref();
  }

  listen(listener: ChannelListener): void {
    this.#listener = listener;
  }

  async send(messages: string[]): Promise<void> {
    const client = this.#client;
    if (!client) return;
    const query = {
      name: 'notify',
      text: `SELECT pg_notify('${CHANNEL}', message) FROM unnest($1::text[]) AS message`,
      values: [messages],
      query_timeout: ANSWER_WITHIN_MS,
    };
    await client.query(query).catch((error: Error) => this.#lose(client, error));
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#closed = true;
    this.#client = undefined;
    clearInterval(this.#heartbeat);
    await client?.end();
  }

  async #connect(takeLock: (client: pg.Client) => Promise<unknown>): Promise<void> {
    const client = new pg.Client(this.config);
    client.on('error', (error) => this.#lose(client, error));
    try {
      await client.connect();
      await takeLock(client);
      const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
      client.on('notification', ({ processId, payload = '' }) => {
        if (processId !== rows[0]?.pid) this.#listener?.onMessage(payload);
      });
      await client.query(`LISTEN ${CHANNEL}`);
      if (!this.#closed) this.#client = client;
    } finally {
      if (this.#client !== client) await client.end();
    }
  }

  #lose(client: pg.Client, error: Error): void {
    if (this.#client !== client) return;
    this.#client = undefined;
    logError('The connection to the other processes was lost', error.message);
    void client.end();
    void this.#reconnect();
  }

  async #reconnect(): Promise<void> {
    while (!this.#closed) {
      try {
        await this.#connect((client) =>
          client.query('SELECT pg_advisory_lock_shared($1)', [ADVISORY_LOCKS.presence]),
        );
        return this.#listener?.onReconnect();
      } catch {
        await sleep(RECONNECT_EVERY_MS, undefined, { ref: false });
      }
    }
  }
}
