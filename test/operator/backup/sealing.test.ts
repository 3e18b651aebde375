import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BrokenSealError, PIECE_BYTES, seal, unseal } from '@/lib/operator/backup/sealing';

const PASSPHRASE = 'a long enough passphrase';
const SALT_LINE = 33;
const SEALED_PIECE = PIECE_BYTES + 16;

const open = (bytes) =>
  unseal(
    { size: bytes.length, read: async ({ start, end }) => bytes.subarray(start, end) },
    PASSPHRASE,
  );

test.each([2 * PIECE_BYTES, 2 * PIECE_BYTES + 1])(
  'any range of %i bytes reads back',
  async (size) => {
    const plain = randomBytes(size);
    const chunks = [
      plain.subarray(0, 7),
      plain.subarray(7, PIECE_BYTES),
      plain.subarray(PIECE_BYTES),
    ];
    const opened = await open(await buffer(seal(chunks, PASSPHRASE)));
    expect(opened.size).toBe(size);
    const nearEdge = fc
      .tuple(fc.nat(3), fc.integer({ min: -2, max: 2 }))
      .map(([piece, off]) => Math.max(0, piece * PIECE_BYTES + off));
    await fc.assert(
      fc.asyncProperty(nearEdge, nearEdge, async (one, other) => {
        const [start, end] = [Math.min(one, other), Math.max(one, other)];
        expect((await opened.read({ start, end })).equals(plain.subarray(start, end))).toBe(true);
      }),
      { seed: 1, numRuns: 200 },
    );
  },
);

test('pieces cannot be swapped or cut off', async () => {
  const sealed = await buffer(seal([randomBytes(3 * PIECE_BYTES)], PASSPHRASE));
  const piece = (index) =>
    sealed.subarray(SALT_LINE + index * SEALED_PIECE).subarray(0, SEALED_PIECE);
  async function readWith(...order) {
    const opened = await open(Buffer.concat([sealed.subarray(0, SALT_LINE), ...order.map(piece)]));
    return opened.read({ start: 0, end: opened.size });
  }
  await expect(readWith(1, 0, 2)).rejects.toThrow(BrokenSealError);
  await expect(readWith(0, 1)).rejects.toThrow(BrokenSealError);
});
