import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { inspectImage } from '@/lib/assets/inspect-image';
import { sha256 } from '../doubles/pictures';

// Tall, so that a decoder that stopped a few rows early would be noticed.
const [WIDTH, HEIGHT] = [40, 700];
const PIXELS = Buffer.from(fc.sample(fc.nat(255), { seed: 1, numRuns: WIDTH * HEIGHT * 3 }));
const noise = () => sharp(PIXELS, { raw: { width: WIDTH, height: HEIGHT, channels: 3 } });
/** A PNG's closing chunk, which holds nothing of the picture. */
const TRAILER_BYTES = 12;

describe.each([
  ['a PNG', 'png', noise().png()],
  ['an interlaced PNG', 'png', noise().png({ progressive: true })],
  ['a PNG with a palette', 'png', noise().png({ palette: true, effort: 1 })],
  ['a JPEG', 'jpeg', noise().jpeg()],
  ['a WebP', 'webp', noise().webp()],
])('%s', async (_name, format, encoder) => {
  const whole = await encoder.toBuffer();
  const last = whole.length - TRAILER_BYTES - 1;
  const offsets = fc.oneof(
    fc.integer({ min: 20, max: last }),
    fc.integer({ min: last - 200, max: last }),
  );
  const refusesEach = (damage) =>
    fc.assert(
      fc.asyncProperty(offsets, (at) =>
        expect(inspectImage(damage(at)))
          .rejects.toThrow('damaged or cut short')
          .then(() => true),
      ),
      { seed: 6, numRuns: 40 },
    );

  test('is described', async () => {
    expect(await inspectImage(whole)).toEqual({
      mimeType: `image/${format}`,
      width: WIDTH,
      height: HEIGHT,
      bytes: whole.length,
      sha256: sha256(whole),
    });
  });

  test('is refused wherever it is cut off', () => refusesEach((at) => whole.subarray(0, at)));

  // JPEG and WebP have no checksums.
  test.runIf(format === 'png')('is refused whichever byte of its data is changed', () =>
    refusesEach((offset) => {
      const at = Math.max(offset, whole.indexOf('IDAT') + 4);
      return Buffer.from(whole).fill(whole[at] ^ 0x10, at, at + 1);
    }),
  );
});

test('a PNG that EXIF turns is measured as it is shown', async () => {
  const turned = await noise().withMetadata({ orientation: 6 }).png().toBuffer();
  expect(await inspectImage(turned)).toMatchObject({ width: HEIGHT, height: WIDTH });
});
