import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { inspectImage } from '@/lib/assets/inspect-image';
import { withPngChunk } from '@/lib/assets/png-chunks';
import { preparePicture } from '@/lib/assets/prepare-picture';
import { AppError } from '@/lib/rules/errors';
import { sketchXmp } from '@/lib/sketch/xmp';

const RED = [200, 60, 40];
const GPS = { IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } };
const xmp = (attribute) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description ${attribute}/></rdf:RDF></x:xmpmeta>`;
const LOOK = sketchXmp('bG9vaw==');
const SECRET = 'Jane Roe 0451';
const AUTHOR = { IFD0: { Artist: SECRET }, IFD2: { BodySerialNumber: SECRET } };
const CREDIT = xmp(`xmlns:dc="http://purl.org/dc/elements/1.1/" dc:creator="${SECRET}"`);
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
  ['a sketch saved as a JPEG', () => red().withXmp(LOOK).jpeg()],
  ['a transparent WebP', () => red(0.5).webp()],
])('%s keeps its bytes', async (_what, make) => {
  const given = await make().toBuffer();
  expect((await preparePicture(given)).bytes).toEqual(given);
});

const noisy = (channels: 3 | 4 = 3) =>
  sharp(Buffer.from(Array.from({ length: 40 * 20 * channels }, (_, at) => (at * at) % 251)), {
    raw: { width: 40, height: 20, channels },
  });
const tagged = (image) => image.withExif(AUTHOR).withXmp(CREDIT).withIccProfile('srgb');
const pixelsOf = (bytes) => sharp(bytes, { ignoreIcc: true }).autoOrient().raw().toBuffer();
const holdsSecret = (bytes) => bytes.includes(SECRET) || bytes.includes(deflateSync(SECRET));

/** A comment, IPTC, a maker's own segment and a JFIF thumbnail, at the start and before the end. */
function withSegments(jpeg) {
  const segments = [
    [0xe0, 'JFIF\0\x01\x01\0\0\x01\0\x01\x01\x01'],
    [0xfe, ''],
    [0xed, 'Photoshop 3.0\0'],
    [0xeb, 'JP'],
  ].map(([marker, name]: [number, string]) => {
    const data = Buffer.from(name + SECRET, 'latin1');
    return Buffer.concat([Buffer.from([0xff, marker, 0, data.length + 2]), data]);
  });
  const [start, middle, end] = [jpeg.subarray(0, 2), jpeg.subarray(2, -2), jpeg.subarray(-2)];
  return Buffer.concat([start, ...segments, middle, ...segments, end]);
}

function withChunks(png) {
  return [
    ['tEXt', Buffer.from(`Author\0${SECRET}`)],
    ['zTXt', Buffer.concat([Buffer.from('Comment\0\0'), deflateSync(SECRET)])],
    ['caBX', Buffer.from(SECRET)],
  ].reduce((file, [type, data]: [string, Buffer]) => withPngChunk(file, type, data), png);
}

test.each([
  ['a JPEG', () => tagged(noisy()).jpeg(), withSegments],
  ['a progressive JPEG', () => tagged(noisy()).jpeg({ progressive: true }), withSegments],
  ['a PNG', () => tagged(noisy(4)).png(), withChunks],
  ['a PNG with a palette', () => tagged(noisy(4)).png({ palette: true }), withChunks],
  ['a WebP', () => tagged(noisy(4)).webp()],
  ['a lossless WebP', () => tagged(noisy()).webp({ lossless: true })],
  ['a TIFF', () => tagged(noisy()).tiff({ compression: 'lzw' })],
  ['a transparent AVIF', () => noisy(4).withExif(AUTHOR).withXmp(CREDIT).avif()],
  ['a PNG on its side', () => tagged(noisy()).withMetadata({ orientation: 6 }).png()],
  [
    'a lossless WebP on its side',
    () => tagged(noisy()).withMetadata({ orientation: 8 }).webp({ lossless: true }),
  ],
])('%s loses all its metadata, and no pixel changes', async (_what, make, addMore = undefined) => {
  const made = await make().toBuffer();
  const given = Buffer.concat([addMore?.(made) ?? made, Buffer.from(SECRET)]);
  const { bytes } = await preparePicture(given);
  const { exif, xmp, iptc, icc, comments, orientation } = await sharp(bytes).metadata();

  expect([exif, xmp, iptc, icc, comments, orientation].filter(Boolean)).toEqual([]);
  expect(holdsSecret(bytes)).toBe(false);
  expect(await pixelsOf(bytes)).toEqual(await pixelsOf(made));
  expect((await preparePicture(bytes)).bytes).toEqual(bytes);
});

test.each(['png', 'jpeg', 'webp'])('of the XMP in a %s, only a look stays', async (format) => {
  const both = CREDIT.replace('dc:creator', 'xmlns:sketch="urn:s" sketch:subject="bG9vaw==" $&');
  for (const orientation of [1, 6]) {
    const given = await red()
      .withMetadata({ orientation })
      .withXmp(both)
      .toFormat(format)
      .toBuffer();
    const { xmpAsString, exif } = await sharp((await preparePicture(given)).bytes).metadata();
    expect([xmpAsString, exif]).toEqual([LOOK, undefined]);
  }
});

test('a small spot in Display P3 keeps its colour', async () => {
  const spot = { input: await red().resize(1, 1).png().toBuffer(), left: 0, top: 0 };
  const grey = await filled([128, 128, 128]).resize(900, 900).png().toBuffer();
  const given = await sharp(grey).composite([spot]).withIccProfile('p3').png().toBuffer();
  await expectFirstPixel((await preparePicture(given)).bytes, RED);
});

test('a damaged picture is taken or refused, and never crashes', async () => {
  const formats = ['png', 'jpeg', 'webp'];
  const files = await Promise.all(formats.map((one) => tagged(noisy()).toFormat(one).toBuffer()));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...files),
      fc.array(fc.tuple(fc.nat(1500), fc.nat(255)), { maxLength: 4 }),
      async (whole, changes) => {
        const file = Buffer.from(whole);
        for (const [at, byte] of changes) file[at] = byte;
        await preparePicture(file).catch((error) => expect(error).toBeInstanceOf(AppError));
      },
    ),
    { seed: 3, numRuns: 200 },
  );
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
  for (const format of ['avif', 'gif', 'tiff', 'webp', 'png', 'jpeg'])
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
