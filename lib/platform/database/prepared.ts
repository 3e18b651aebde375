import { parse, protocol, type PGlite, type QueryOptions } from '@electric-sql/pglite';
import { LRUCache } from 'lru-cache';

const { serialize } = protocol;

/** A purchase takes about 25. Each holds its plan in the database's memory, which never shrinks. */
export const STATEMENTS_KEPT = 100;

interface Statement {
  name: string;
  parameterTypes: number[];
}

/** As PGlite's own `query`, which spends most of its time parsing and planning the same SQL again. */
export class PreparedStatements {
  /** By SQL. */
  readonly #kept = new LRUCache<string, Statement>({ max: STATEMENTS_KEPT });
  #named = 0;

  constructor(private readonly pglite: PGlite) {}

  query(sql: string, parameters: unknown[], options: QueryOptions): Promise<unknown> {
    const { pglite } = this;
    return pglite.runExclusive(async () => {
      if (!pglite.ready) throw new Error('The database is closed.');
      const statement = this.#kept.get(sql) ?? (await this.#prepare(sql));
      const values = statement.parameterTypes.map((type, index) => {
        const value = parameters[index] ?? null;
        return value === null ? null : (pglite.serializers[type] ?? String)(value);
      });
      const replies = await this.#send(
        serialize.bind({ statement: statement.name, values }),
        serialize.describe({ type: 'P' }),
        serialize.execute({}),
      );
      return parse.parseResults(replies, pglite.parsers, options)[0];
    });
  }

  async #prepare(text: string): Promise<Statement> {
    const evicted = this.#kept.size === STATEMENTS_KEPT && this.#kept.pop();
    if (evicted) await this.#send(serialize.close({ type: 'S', name: evicted.name }));
    const name = `kept_${this.#named++}`;
    const replies = await this.#send(
      serialize.parse({ name, text }),
      serialize.describe({ type: 'S', name }),
    );
    const statement = { name, parameterTypes: parse.parseDescribeStatementResults(replies) };
    this.#kept.set(text, statement);
    return statement;
  }

  #send(...messages: Uint8Array[]): ReturnType<PGlite['execProtocolStream']> {
    const all = Buffer.concat([...messages, serialize.sync()]);
    return this.pglite.execProtocolStream(all, { syncToFs: false });
  }
}
