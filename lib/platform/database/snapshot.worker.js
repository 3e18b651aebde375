// Opens a copy of the embedded database for embedded-snapshot.ts. The copy is thrown away
// afterwards, so nothing is synced and it is never closed.
import { PGlite } from '@electric-sql/pglite';

const SETTINGS = ['TimeZone=UTC', 'shared_buffers=32MB'];

/** @type {PGlite} */
let database;

/** After a panic PGlite would spin for ever. In a thread, `process.exit` ends only that thread. */
const endOnPanic = {
  name: 'end-on-panic',
  /** @param {unknown} _database @param {object} options */
  setup: async (_database, options) => ({
    emscriptenOpts: {
      ...options,
      /** @param {string} line */
      printErr(line) {
        if (!/^[\d-]+ [\d:.]+ \S+ \[\d+\] (PANIC|FATAL):/.test(line)) return;
        console.error(`The copy of the database cannot be read: ${line}`);
        process.exit(1);
      },
      onAbort: () => process.exit(1),
    },
  }),
};

/** @param {string} folder */
export async function open(folder) {
  database = await PGlite.create(folder, {
    startParams: [...PGlite.defaultStartParams, ...SETTINGS.flatMap((one) => ['-c', one])],
    extensions: { endOnPanic },
  });
  await database.exec('BEGIN READ ONLY');
}

/** @param {{ sql: string, values?: unknown[] }} query */
export async function rows({ sql, values }) {
  return (await database.query(sql, values)).rows;
}
