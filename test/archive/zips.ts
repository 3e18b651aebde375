import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { sha256 } from '../doubles/pictures';

export const MANIFEST = 'manifest-sha256.txt';

export type Files = Record<string, Buffer>;

export function zip(files: Files, options = {}): Promise<Buffer> {
  const file = new ZipFile();
  for (const [path, bytes] of Object.entries(files))
    file.addBuffer(bytes, path, { compress: false, ...options });
  file.end();
  return buffer(file.outputStream);
}

/** With a manifest that agrees, as anyone who edits an archive can make. */
export function resealed({ [MANIFEST]: _, ...files }: Files): Files {
  const lines = Object.entries(files).map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`);
  return { ...files, [MANIFEST]: Buffer.from(lines.join('')) };
}

export function edited(files: Files, path: string, edit: (record) => unknown): Files {
  const record = JSON.parse(String(files[path]));
  edit(record);
  return resealed({ ...files, [path]: Buffer.from(JSON.stringify(record)) });
}

/** yazl writes no harmful path, so a harmless one of that length is replaced afterwards. */
export async function withPath(files: Files, path: string): Promise<Buffer> {
  const standIn = 'x'.repeat(path.length);
  const bytes = await zip({ ...files, [standIn]: Buffer.from('{}') });
  return Buffer.from(bytes.toString('latin1').replaceAll(standIn, path), 'latin1');
}

/** Rewrites the unpacked size that the zip's list states for some files. */
export function claiming(bytes: Buffer, sizes: Record<string, number>): Buffer {
  const copy = Buffer.from(bytes);
  for (const [path, size] of Object.entries(sizes))
    copy.writeUInt32LE(size, copy.lastIndexOf(path) - 22);
  return copy;
}
