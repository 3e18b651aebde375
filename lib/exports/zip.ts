import { PassThrough, type Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import type { Asset } from '@/prisma/client/client';
import { readOrWarn, type Run } from './draft';

export interface ZipEntry {
  path: string;
  mtime?: Date;
  /** Called in its turn. Null leaves the file out. */
  read(run: Run): Promise<Buffer | null>;
}

export function storedEntry(path: string, asset: Asset): ZipEntry {
  return { path, mtime: asset.createdAt, read: (run) => readOrWarn(run, asset, path) };
}

/** Holds one file at a time, and compresses none, since pictures are compressed already. */
export async function writeZip(entries: ZipEntry[], out: Writable, run: Run): Promise<void> {
  const zip = new ZipFile();
  zip.on('error', (error: Error) => out.destroy(error));
  zip.outputStream.pipe(out);
  for (const [index, { path, mtime, read }] of entries.entries()) {
    run.report(index / entries.length);
    const bytes = await read(run);
    if (!bytes) continue;
    // Given as a buffer, each file would be held until the whole zip is done.
    const stream = new PassThrough().end(bytes);
    zip.addReadStream(stream, path, { compress: false, size: bytes.length, mtime });
    await finished(stream, { signal: run.signal, cleanup: true });
  }
  if (run.warnings.size > 0)
    zip.addBuffer(Buffer.from([...run.warnings, ''].join('\n')), 'Missing pictures.txt');
  zip.end();
}
