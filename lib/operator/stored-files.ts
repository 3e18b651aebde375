// How audits, backups and restores go through all the files of a studio.
import { createHash } from 'node:crypto';
import type { StoredFile } from '@/lib/assets/file-store';

/** Hides the round trips to a bucket, while few files are in memory. */
export const FILES_AT_ONCE = 8;
/** A larger file is streamed. */
export const MAX_BUFFERED_BYTES = 4 * 2 ** 20;

export async function checksumOf(file: StoredFile): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of file.stream()) hash.update(chunk);
  return hash.digest('hex');
}
