import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { inBatches, type Snapshot } from '@/lib/platform/database/snapshot';
import { encodeRecord } from './backup-file';
import { quote, TABLES, type Table } from './catalog';

const ROWS_PER_FETCH = 250;
/** As stored, which is compressed. A larger row may hold a whole episode, and is fetched alone. */
const MAX_BATCHED_ROW_BYTES = 8192;
const RECORD_LENGTH = 2 ** 21;

const compress = promisify(gzip);

/** Each row as JSON. Values go as PostgreSQL's own text, which every version reads back exactly. */
async function* linesOf(snapshot: Snapshot, { name, columns }: Table): AsyncGenerator<string> {
  const names = columns.map((column) => quote(column.name));
  const line = `to_json(ARRAY[${names.map((one) => `${one}::text`).join()}])::text`;
  const size = names.map((one) => `coalesce(pg_column_size(${one}), 0)`).join(' + ');
  const isLarge = `${size} > ${MAX_BATCHED_ROW_BYTES}`;

  let hasLargeRows = false;
  const small = `SELECT CASE WHEN NOT ${isLarge} THEN ${line} END AS line FROM ${quote(name)}`;
  for await (const rows of inBatches<{ line: string | null }>(snapshot, small, ROWS_PER_FETCH)) {
    hasLargeRows ||= rows.some((row) => row.line === null);
    yield* rows.flatMap((row) => row.line ?? []);
  }
  if (!hasLargeRows) return;
  const large = `SELECT ${line} AS line FROM ${quote(name)} WHERE ${isLarge}`;
  for await (const rows of inBatches<{ line: string }>(snapshot, large, 1))
    yield* rows.map((row) => row.line);
}

async function rowsRecord({ name, columns }: Table, lines: string[]): Promise<Buffer> {
  // The fastest level, to keep the snapshot short.
  const body = await compress(`[${lines.join(',\n')}]`, { level: 1 });
  return encodeRecord({ type: 'rows', table: name, columns: columns.map((one) => one.name) }, body);
}

/** Every row of the snapshot, as records. */
export async function* dumpRows(snapshot: Snapshot): AsyncGenerator<Buffer> {
  await snapshot.rows(
    `SELECT set_config('DateStyle', 'ISO', true), set_config('extra_float_digits', '3', true)`,
  );
  for (const table of await snapshot.rows<Table>(TABLES)) {
    let lines: string[] = [];
    let length = 0;
    for await (const line of linesOf(snapshot, table)) {
      lines.push(line);
      length += line.length;
      if (length < RECORD_LENGTH) continue;
      yield await rowsRecord(table, lines);
      [lines, length] = [[], 0];
    }
    if (lines.length > 0) yield await rowsRecord(table, lines);
  }
}
