import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Queries } from '@/lib/platform/database/connection';
import { encodeRecord } from './backup-file';
import { quote, TABLES, type Table } from './catalog';

/** A row can hold a whole series, so a fetch is short and a record is bounded by its size. */
const ROWS_PER_FETCH = 250;
const RECORD_LENGTH = 2 ** 21;

const compress = promisify(gzip);

/** Values go as PostgreSQL's own text, which every version reads back exactly. */
async function* linesOf(tx: Queries, { name, columns }: Table): AsyncGenerator<string[]> {
  const values = columns.map((column) => `${quote(column.name)}::text`).join();
  await tx.$executeRawUnsafe(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${quote(name)}`,
  );
  let lines: string[] = [];
  let length = 0;
  for (;;) {
    const rows = await tx.$queryRawUnsafe<{ line: string }[]>(
      `FETCH ${ROWS_PER_FETCH} FROM backup`,
    );
    for (const { line } of rows) {
      lines.push(line);
      length += line.length;
      if (length < RECORD_LENGTH) continue;
      yield lines;
      [lines, length] = [[], 0];
    }
    if (rows.length < ROWS_PER_FETCH) break;
  }
  if (lines.length > 0) yield lines;
  await tx.$executeRaw`CLOSE backup`;
}

/** Every row that the transaction sees, as records. */
export async function* dumpRows(tx: Queries): AsyncGenerator<Buffer> {
  await tx.$executeRaw`SELECT set_config('DateStyle', 'ISO', true), set_config('extra_float_digits', '3', true)`;
  for (const table of await tx.$queryRawUnsafe<Table[]>(TABLES)) {
    const columns = table.columns.map(({ name }) => name);
    for await (const lines of linesOf(tx, table)) {
      // The fastest level, because an embedded studio waits meanwhile.
      const body = await compress(`[${lines.join(',\n')}]`, { level: 1 });
      yield encodeRecord({ type: 'rows', table: table.name, columns }, body);
    }
  }
}
