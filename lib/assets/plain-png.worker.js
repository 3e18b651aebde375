// Plain JavaScript, because a thread loads it from here, outside the server's bundle.
import { createHash } from 'node:crypto';
import { crc32, inflateSync } from 'node:zlib';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** @type {Record<number, number>} By colour type: grey, RGB, grey with alpha, RGBA. */
const CHANNELS = { 0: 1, 2: 3, 4: 2, 6: 4 };
const LAST_FILTER = 4;
/** The rows are in memory all at once. A 2,048 px square takes 17 MB. */
const MAX_ROWS_BYTES = 20 * 2 ** 20;

/** The header, unbroken picture data and the end, with only optional chunks around the data. */
const PLAIN_LAYOUT = /^IHDR( [a-z]\w{3})*( IDAT)+( [a-z]\w{3})* IEND$/;

/** @param {Buffer} png @returns {{ type: string, data: Buffer }[] | undefined} */
function readChunks(png) {
  const chunks = [];
  for (let at = SIGNATURE_BYTES; at < png.length;) {
    const end = at + FRAME_BYTES + (at + 4 <= png.length ? png.readUInt32BE(at) : 0);
    if (end > png.length) return undefined;
    if (crc32(png.subarray(at + 4, end - 4)) !== png.readUInt32BE(end - 4)) return undefined;
    chunks.push({
      type: png.toString('latin1', at + 4, at + 8),
      data: png.subarray(at + 8, end - 4),
    });
    at = end;
  }
  return chunks;
}

/** @param {Buffer} data @param {number} size @returns {Buffer | undefined} */
function inflateUpTo(data, size) {
  try {
    return inflateSync(data, { chunkSize: size + 64, maxOutputLength: size });
  } catch {
    return undefined;
  }
}

/**
 * The size and hash of a PNG as models make them, if every checksum holds and its data inflates to exactly
 * its rows. What is left of decoding cannot fail, and would double the time. Undefined is no
 * verdict: a full decoder must then decide.
 * @param {Uint8Array} bytes
 * @returns {{ width: number, height: number, sha256: string } | undefined}
 */
export default function inspectPlainPng({ buffer, byteOffset, byteLength }) {
  const png = Buffer.from(buffer, byteOffset, byteLength);
  const chunks = readChunks(png) ?? [];
  const layout = chunks.map(({ type }) => type).join(' ');
  const header = chunks[0]?.data;
  // An EXIF block may turn the picture.
  if (!PLAIN_LAYOUT.test(layout) || layout.includes('eXIf') || header?.length !== 13)
    return undefined;
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, colourType = -1, ...methods] = header.subarray(8);
  const channels = CHANNELS[colourType];
  if (depth !== 8 || !channels || methods.some(Boolean) || width * height === 0) return undefined;

  const rowBytes = 1 + width * channels;
  const size = rowBytes * height;
  if (size > MAX_ROWS_BYTES) return undefined;
  const data = Buffer.concat(chunks.flatMap((chunk) => (chunk.type === 'IDAT' ? chunk.data : [])));
  const rows = inflateUpTo(data, size);
  if (rows?.length !== size) return undefined;
  for (let at = 0; at < size; at += rowBytes)
    if (rows.readUInt8(at) > LAST_FILTER) return undefined;
  return { width, height, sha256: createHash('sha256').update(png).digest('hex') };
}
