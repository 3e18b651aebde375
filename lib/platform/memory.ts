import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets an idle process's heap grow by a tenth, and counts buffers against that. One picture
 * would set off a full garbage collection, which takes longer than all other work on it.
 */
export function makeRoomForPictures(): void {
  setFlagsFromString('--heap-growing-percent=100');
}

/**
 * Empties a buffer that nothing will read again. Its memory moves to a new object, which the next
 * quick collection frees; the old one may have to wait for a full collection.
 */
export function discard({ buffer, length }: Buffer): void {
  // Small buffers share their memory.
  if (length < Buffer.poolSize) return;
  try {
    structuredClone(buffer, { transfer: [buffer] });
  } catch {
    // A library owns that memory.
  }
}
