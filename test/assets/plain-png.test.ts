import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { inspectImage } from '@/lib/assets/inspect-image';
import inspectPlainPng from '@/lib/assets/plain-png.worker.js';
import { sha256 } from '../doubles/pictures';

const [WIDTH, HEIGHT] = [5, 3];
const ROWS = Buffer.alloc((1 + WIDTH * 3) * HEIGHT, 1);

function chunk(type, data = Buffer.alloc(0)) {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
  return framed;
}

const HEADER = Buffer.from([0, 0, 0, WIDTH, 0, 0, 0, HEIGHT, 8, 2, 0, 0, 0]);
const png = (data = deflateSync(ROWS), header = HEADER) =>
  Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', data),
    chunk('IEND'),
  ]);

test('vouches for a plain PNG, and leaves other kinds to the decoder', async () => {
  const findings = { width: WIDTH, height: HEIGHT, sha256: sha256(png()) };
  expect(inspectPlainPng(png())).toEqual(findings);
  expect(await inspectImage(png())).toMatchObject(findings);
  for (const options of [{ progressive: true }, { palette: true }]) {
    const other = await sharp(png()).png(options).toBuffer();
    expect(inspectPlainPng(other)).toBeUndefined();
    expect(await inspectImage(other)).toMatchObject({ width: WIDTH, height: HEIGHT });
  }
});

test('never vouches for what the decoder refuses, even with every checksum made right', async () => {
  const damage = (bytes) =>
    fc.oneof(
      fc.nat(bytes.length - 1).map((length) => bytes.subarray(0, length)),
      fc
        .tuple(fc.nat(bytes.length - 1), fc.nat(255))
        .map(([at, value]) => Buffer.from(bytes).fill(value, at, at + 1)),
    );
  const damaged = fc.oneof(
    damage(png().subarray(8)).map((rest) => Buffer.concat([png().subarray(0, 8), rest])),
    damage(deflateSync(ROWS)).map((data) => png(data)),
    damage(ROWS).map((rows) => png(deflateSync(rows))),
    damage(HEADER).map((header) => png(undefined, header)),
  );
  await fc.assert(
    fc.asyncProperty(damaged, async (bytes) => {
      const found = inspectPlainPng(bytes);
      if (!found) return;
      const { info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
      expect(info).toMatchObject({ width: found.width, height: found.height });
    }),
    { seed: 6, numRuns: 600 },
  );
});
