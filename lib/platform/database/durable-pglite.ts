import fs from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { StartupError } from '@/lib/rules/errors';
import { freeBytes, syncPath, syncTree } from '../files';

/** The parts of Emscripten's file system that are patched. They are why PGlite is pinned. */
interface EmscriptenNodeFs {
  realPath(node: unknown): string;
  tryFSOperation(operation: () => number): number;
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
}

/** As shipped, PGlite's `fsync` does nothing, so a power cut would lose acknowledged commits. */
class SyncingNodeFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const giveFsyncABody = (module: object): void => {
      const nodeFs = (module as { NODEFS: EmscriptenNodeFs }).NODEFS;
      nodeFs.stream_ops.fsync = (stream) =>
        nodeFs.tryFSOperation(() => {
          if (stream.nfd === undefined) syncFolder(nodeFs.realPath(stream.node));
          else fs.fsyncSync(stream.nfd);
          return 0;
        });
    };
    const preRun = [...(emscriptenOpts.preRun ?? []), giveFsyncABody];
    const hooks = endOnPanic(this.rootDir, emscriptenOpts.printErr);
    return { emscriptenOpts: { ...emscriptenOpts, ...hooks, preRun } };
  }
}

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** PGlite fills its buffers with zeros, so all count as used. The system caches the files too. */
const SETTINGS = ['fsync=on', 'wal_sync_method=fsync', 'TimeZone=UTC', 'shared_buffers=16MB'];

const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

/** An empty database takes about 40. PGlite gives no reason when it runs out of room for one. */
const NEW_DATABASE_MB = 64;

/** Made beside its place and then renamed, so that a first start cut short leaves nothing half made. */
async function createDatabase(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  if (freeBytes(dirname(folder)) < NEW_DATABASE_MB * 2 ** 20) {
    throw new StartupError(
      `A new database needs ${NEW_DATABASE_MB} MB in ${dirname(folder)}: free some space, or choose another folder with --data-dir.`,
    );
  }
  await (await PGlite.create({ fs: new NodeFS(draft) })).close();
  await syncTree(draft);
  await rename(draft, folder);
  await syncPath(dirname(folder));
}

export async function openDurablePGlite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await createDatabase(folder);
  return PGlite.create({ fs: new SyncingNodeFS(folder), startParams: START_PARAMS });
}

/** A continued line starts with a tab, so a logged value cannot pass for one of these. */
const FATAL_LOG_LINE = /^[\d-]+ [\d:.]+ \S+ \[\d+\] (?:PANIC|FATAL): +(.*)/;

interface Hooks {
  printErr(line: string): void;
  onAbort(reason: unknown): void;
}

/**
 * PostgreSQL ends its process when it cannot write its log. PGlite swallows that, and then spins
 * for ever without returning, deaf even to SIGTERM. So these hooks end the process on the spot.
 * The write was never acknowledged, and the next start recovers as it does from any crash.
 */
export function endOnPanic(folder: string, printErr?: (line: string) => void): Hooks {
  const end = (reason: string): never => {
    console.error(
      `The database in ${folder} had to stop (${reason}): make sure that its disk works and has free space, and start Flow Studio again.`,
    );
    process.exit(1);
  };
  return {
    printErr(line) {
      const reason = FATAL_LOG_LINE.exec(line)?.[1];
      if (reason) end(reason);
      printErr?.(line);
    },
    onAbort: (reason) => end(String(reason || 'it aborted')),
  };
}
