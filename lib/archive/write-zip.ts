import { PassThrough, type Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';

export interface ZipEntry {
  path: string;
  mtime?: Date;
  /** Called once the entries before it are written. Null leaves the file out. */
  read(): Promise<Buffer | null>;
}

interface Progress {
  signal: AbortSignal;
  report(fraction: number): void;
}

/** Holds one file at a time, and compresses none, since pictures are compressed already. */
export async function writeZip(
  entries: ZipEntry[],
  out: Writable,
  { signal, report }: Progress,
): Promise<void> {
  const zip = new ZipFile();
  zip.on('error', (error: Error) => out.destroy(error));
  zip.outputStream.pipe(out);
  for (const [index, { path, mtime, read }] of entries.entries()) {
    report(index / entries.length);
    const bytes = await read();
    if (!bytes) continue;
    // Given as a buffer, each file would be held until the whole zip is done.
    const stream = new PassThrough().end(bytes);
    zip.addReadStream(stream, path, { compress: false, size: bytes.length, mtime });
    await finished(stream, { signal, cleanup: true });
  }
  zip.end();
}
