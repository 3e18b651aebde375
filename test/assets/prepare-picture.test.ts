import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { inspectImage } from '@/lib/assets/inspect-image';
import { withPngChunk } from '@/lib/assets/png-chunks';
import { preparePicture } from '@/lib/assets/prepare-picture';

const RED = [200, 60, 40];
const GPS = { IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } };
const xmp = (attribute) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description ${attribute}/></rdf:RDF></x:xmpmeta>`;
const LOOK = xmp('xmlns:sketch="urn:s" sketch:subject="bG9vaw=="');
const PLACE = xmp('xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="51,30N"');
/** Made by heif-enc: 128 by 64, green with a red left edge, in Display P3, with GPS. */
const HEIC = readFileSync(new URL('display-p3.heic', import.meta.url));

const filled = ([r, g, b], alpha?) =>
  sharp({
    create: { width: 40, height: 20, channels: alpha ? 4 : 3, background: { r, g, b, alpha } },
  });
const red = (alpha?) => filled(RED, alpha);
const animation = async () =>
  sharp([await red().png().toBuffer(), await filled([0, 0, 255]).png().toBuffer()], {
    join: { animated: true },
  });
const withChunk = async (type, data) => withPngChunk(await red().png().toBuffer(), type, data);
const bytesOf = async (made) => (Buffer.isBuffer(made) ? made : made.toBuffer());

/** As a model sees it, which ignores profiles. */
async function expectFirstPixel(bytes, colour, within = 4) {
  const pixels = await sharp(bytes, { ignoreIcc: true }).raw().toBuffer();
  colour.forEach((value, index) => expect(Math.abs(pixels[index] - value)).toBeLessThan(within));
}

test.each([
  ['AVIF', () => red().avif({ quality: 95 }), 'jpeg'],
  ['a transparent AVIF', () => red(0.5).avif({ lossless: true }), 'png'],
  ['TIFF', () => red().tiff({ compression: 'lzw' }), 'png'],
  ['an animated GIF', async () => (await animation()).gif(), 'png'],
  ['an animated WebP', async () => (await animation()).webp({ lossless: true }), 'webp'],
  ['an animated PNG', () => withChunk('acTL', Buffer.from([0, 0, 0, 1, 0, 0, 0, 0])), 'png'],
  [
    'CMYK',
    () => red().withIccProfile('cmyk').toColourspace('cmyk').jpeg({ quality: 100 }),
    'jpeg',
    24,
  ],
  ['16 bits', () => red().toColourspace('rgb16').png(), 'png'],
  ['Display P3', () => red().withIccProfile('p3').png(), 'png'],
  ['16 bits in Display P3', () => red().withIccProfile('p3').toColourspace('rgb16').png(), 'png'],
  ['GPS in a JPEG', () => red().withExif(GPS).jpeg({ quality: 100 }), 'jpeg'],
  ['GPS in a WebP', () => red().withExif(GPS).webp({ lossless: true }), 'webp'],
  ['GPS in XMP', () => red().withXmp(PLACE).png(), 'png'],
  [
    'GPS in compressed XMP',
    () =>
      withChunk(
        'iTXt',
        Buffer.concat([Buffer.from('XML:com.adobe.xmp\0\x01\0\0\0'), deflateSync(PLACE)]),
      ),
    'png',
  ],
])('%s becomes one plain sRGB picture', async (_what, make, format, within = undefined) => {
  const given = await bytesOf(await make());
  const { bytes, facts } = await preparePicture(given);
  const { exif, xmp, icc, pages = 1, ...rest } = await sharp(bytes).metadata();

  expect(bytes.equals(given)).toBe(false);
  expect(facts).toMatchObject({ mimeType: `image/${format}`, width: 40, height: 20 });
  expect(rest).toMatchObject({ space: 'srgb', depth: 'uchar' });
  expect([exif, xmp, icc, pages]).toEqual([undefined, undefined, undefined, 1]);
  await expectFirstPixel(bytes, RED, within);
});

test('a HEIC is turned into sRGB, and loses its location', async () => {
  const { bytes, facts } = await preparePicture(HEIC);
  expect(facts).toMatchObject({ mimeType: 'image/jpeg', width: 128, height: 64 });
  expect((await sharp(bytes).metadata()).exif).toBeUndefined();
  await expectFirstPixel(bytes, RED, 6);
});

test.each([
  ['a mask', () => red(0.5).png()],
  ['a sketch', () => red().withXmp(LOOK).png()],
  ['a grey picture', () => red().toColourspace('b-w').jpeg()],
  ['a photo with an sRGB profile and no GPS', () => red().withMetadata({ icc: 'srgb' }).jpeg()],
])('%s keeps its bytes', async (_what, make) => {
  const given = await make().toBuffer();
  expect((await preparePicture(given)).bytes).toBe(given);
});

test('a PNG that must change keeps its transparency and its look', async () => {
  const given = await red(0.5).withXmp(LOOK).withExif(GPS).png().toBuffer();
  const { bytes } = await preparePicture(given);
  const { exif, xmpAsString } = await sharp(bytes).metadata();
  expect(exif).toBeUndefined();
  expect(xmpAsString).toContain('sketch:subject="bG9vaw=="');
  await expectFirstPixel(bytes, [...RED, 128], 1);
});

test('a file that was cut short is refused in every format', async () => {
  const noise = sharp({
    create: {
      width: 99,
      height: 99,
      channels: 3,
      noise: { type: 'gaussian', mean: 128, sigma: 50 },
    },
  });
  const files = [HEIC];
  for (const format of ['avif', 'gif', 'tiff', 'webp'])
    files.push(await noise.toFormat(format).toBuffer());
  for (const file of files)
    await expect(
      preparePicture(file.subarray(0, file.length * 0.9)),
      file.toString('latin1', 0, 12),
    ).rejects.toThrow(/damaged/);
});

test('a provider may still return only what is stored as it is', async () => {
  await expect(inspectImage(await red().gif().toBuffer())).rejects.toThrow(
    /not a PNG, JPEG or WebP/,
  );
});
