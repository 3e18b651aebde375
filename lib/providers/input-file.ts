import type { InputFile } from './provider';

/** Holding a file up to this size costs less than reading it again. */
const LARGEST_HELD_BYTES = 2 ** 20;

/** A file whose bytes are at hand. If it is large they are let go, and `readAgain` brings the same. */
export function inputFileOf(
  mimeType: string,
  bytes: Buffer,
  readAgain?: () => Promise<Buffer>,
): InputFile {
  const size = bytes.length;
  const read = readAgain && size > LARGEST_HELD_BYTES ? readAgain : holding(bytes);
  return { mimeType, size, read };
}

function holding(bytes: Buffer): InputFile['read'] {
  return async () => bytes;
}
