// Opens a copy of the embedded database for embedded-snapshot.ts. The copy is thrown away
// afterwards, so nothing is synced and it is never closed.
import { PGlite } from '@electric-sql/pglite';

const SETTINGS = ['TimeZone=UTC', 'shared_buffers=32MB'];

/** @type {PGlite} */
let database;

/**
 * After a panic PGlite would spin for ever, and the pool would not notice a `process.exit`. So this
 * sends the reason through `port`, and stands still until the thread is ended.
 * @param {import('node:worker_threads').MessagePort} port
 */
function reportingPanics(port) {
  /** @param {unknown} reason */
  function halt(reason) {
    port.postMessage(String(reason));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
  return {
    name: 'report-panics',
    /** @param {unknown} _database @param {object} options */
    setup: async (_database, options) => ({
      emscriptenOpts: {
        ...options,
        /** @param {string} line */
        printErr(line) {
          if (/^[\d-]+ [\d:.]+ \S+ \[\d+\] (PANIC|FATAL):/.test(line)) halt(line);
        },
        onAbort: halt,
      },
    }),
  };
}

/** @param {{ folder: string, port: import('node:worker_threads').MessagePort }} task */
export async function open({ folder, port }) {
  database = await PGlite.create(folder, {
    startParams: [...PGlite.defaultStartParams, ...SETTINGS.flatMap((one) => ['-c', one])],
    extensions: { panics: reportingPanics(port) },
  });
  await database.exec('BEGIN READ ONLY');
}

/** @param {{ sql: string, values?: unknown[] }} query */
export async function rows({ sql, values }) {
  return (await database.query(sql, values)).rows;
}
