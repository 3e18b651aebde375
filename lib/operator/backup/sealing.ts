import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { SeekableFile } from '@/lib/assets/file-store';
import { deriveKey } from './secrets';

/** These are part of the file format, which docs/backups.md describes. */
const CIPHER = 'aes-256-gcm';
const SALT_LINE_BYTES = 33;
export const PIECE_BYTES = 2 ** 16;
const TAG_BYTES = 16;
const SEALED_PIECE_BYTES = PIECE_BYTES + TAG_BYTES;

/** A piece did not open: the passphrase is another, or the bytes were changed. */
export class BrokenSealError extends Error {}

/** The piece's number and whether it is the last, so that none can be moved, dropped or cut off. */
function nonceOf(index: number, isLast: boolean): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUIntBE(index, 5, 6);
  nonce[11] = Number(isLast);
  return nonce;
}

function sealPiece(key: Buffer, nonce: Buffer, piece: Buffer): Buffer {
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([cipher.update(piece), cipher.final(), cipher.getAuthTag()]);
}

function openPiece(key: Buffer, nonce: Buffer, sealed: Buffer): Buffer {
  try {
    const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]);
  } catch {
    throw new BrokenSealError();
  }
}

/** A line with a new salt, and then the bytes, encrypted piece by piece. */
export async function* seal(
  bytes: AsyncIterable<Uint8Array>,
  passphrase: string,
): AsyncGenerator<Buffer> {
  const salt = randomBytes(16).toString('hex');
  const key = await deriveKey(passphrase, salt);
  yield Buffer.from(`${salt}\n`);
  let index = 0;
  let waiting = Buffer.alloc(0);
  for await (const chunk of bytes) {
    waiting = Buffer.concat([waiting, chunk]);
    // A full piece waits for one more byte, since it may be the last.
    for (; waiting.length > PIECE_BYTES; waiting = waiting.subarray(PIECE_BYTES))
      yield sealPiece(key, nonceOf(index++, false), waiting.subarray(0, PIECE_BYTES));
  }
  yield sealPiece(key, nonceOf(index, true), waiting);
}

/** What `seal` was given. Each read decrypts and checks the pieces that it touches, in memory. */
export async function unseal(sealed: SeekableFile, passphrase: string): Promise<SeekableFile> {
  const salt = await sealed.read({ start: 0, end: SALT_LINE_BYTES - 1 });
  const key = await deriveKey(passphrase, salt.toString());
  const pieces = Math.ceil((sealed.size - SALT_LINE_BYTES) / SEALED_PIECE_BYTES);
  const size = sealed.size - SALT_LINE_BYTES - pieces * TAG_BYTES;
  async function readPiece(index: number): Promise<Buffer> {
    const start = SALT_LINE_BYTES + index * SEALED_PIECE_BYTES;
    const piece = await sealed.read({ start, end: start + SEALED_PIECE_BYTES });
    return openPiece(key, nonceOf(index, index === pieces - 1), piece);
  }
  // Refuses another passphrase, and a missing end, before anything is read.
  await readPiece(Math.max(0, pieces - 1));
  return {
    size,
    async read({ start, end }) {
      const first = Math.floor(start / PIECE_BYTES);
      const opened: Buffer[] = [];
      for (let index = first; index * PIECE_BYTES < Math.min(end, size); index++)
        opened.push(await readPiece(index));
      const skipped = first * PIECE_BYTES;
      return Buffer.concat(opened).subarray(start - skipped, end - skipped);
    },
  };
}
