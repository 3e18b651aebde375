const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
/** Asking for random bytes costs much the same for ten as for this many, and a save may need 5,000 ids. */
const BYTES_AT_ONCE = 1024;
let unused: number[] = [];

/** `crypto.randomUUID` is missing on plain HTTP, where many self-hosted studios run. */
export function randomHex(byteCount: number): string {
  if (unused.length < byteCount)
    unused = [...crypto.getRandomValues(new Uint8Array(Math.max(byteCount, BYTES_AT_ONCE)))];
  const bytes = unused.splice(unused.length - byteCount);
  return bytes.map((byte) => HEX[byte]).join('');
}
