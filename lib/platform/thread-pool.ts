import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Tinypool, type Options } from 'tinypool';
import { logError } from './log';
import { PACKAGE_ROOT } from './package-root';

/** Threads that run a script of this package. */
export function createThreadPool(script: string, options: Partial<Options>): Tinypool {
  const filename = pathToFileURL(join(PACKAGE_ROOT, script)).href;
  const pool = new Tinypool({ ...options, filename, execArgv: [] });
  // A thread may fail between its tasks. Without a listener, that would end the whole process.
  return pool.on('error', (error) => logError(`A thread of ${script} failed`, error));
}
