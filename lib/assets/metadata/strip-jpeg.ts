const [START, END, SCAN] = [0xd8, 0xd9, 0xda];
const [JFIF, XMP, ADOBE] = [0xe0, 0xe1, 0xee];
/** The part of a JFIF segment that comes before the size of its thumbnail. */
const JFIF_BYTES = 12;
const ADOBE_BYTES = 12;
const XMP_NAME = 'http://ns.adobe.com/xap/1.0/\0';

function segment(marker: number, data: Buffer): Buffer {
  const head = Buffer.from([0xff, marker, 0, 0]);
  head.writeUInt16BE(data.length + 2, 2);
  return Buffer.concat([head, data]);
}

/** Within a scan, 0xff is followed by a zero or by the number of a restart. */
function nextMarker(jpeg: Buffer, from: number): number {
  for (let at = jpeg.indexOf(0xff, from); at >= 0; at = jpeg.indexOf(0xff, at + 1)) {
    const code = jpeg[at + 1] ?? 0;
    if (code > 1 && code !== 0xff && (code < 0xd0 || code > START)) return at;
  }
  return jpeg.length;
}

/** Of the APPn segments, two are kept, since they say how the colours are encoded. */
function keptOf(marker: number, data: Buffer): Buffer | undefined {
  const name = data.toString('latin1', 0, 5);
  if (marker === JFIF && name === 'JFIF\0')
    return Buffer.concat([data.subarray(0, JFIF_BYTES), Buffer.alloc(2)]);
  if (marker === ADOBE && name === 'Adobe') return data.subarray(0, ADOBE_BYTES);
  return marker >= 0xc0 && marker < JFIF ? data : undefined;
}

/** Ends with the first picture, since a phone appends further ones, and clips, with their own tags. */
export function stripJpeg(jpeg: Buffer, ownXmp: string | undefined): Buffer {
  const parts = [jpeg.subarray(0, 2)];
  let xmp = ownXmp;
  for (let at = nextMarker(jpeg, 2); at < jpeg.length;) {
    const marker = jpeg.readUInt8(at + 1);
    if (marker === END) return Buffer.concat([...parts, jpeg.subarray(at, at + 2)]);
    if (at + 4 > jpeg.length) break;
    const end = at + 2 + jpeg.readUInt16BE(at + 2);
    const kept = keptOf(marker, jpeg.subarray(at + 4, end));
    if (xmp && marker !== JFIF) {
      parts.push(segment(XMP, Buffer.from(XMP_NAME + xmp)));
      xmp = undefined;
    }
    if (kept) parts.push(segment(marker, kept));
    at = nextMarker(jpeg, end);
    if (marker === SCAN) parts.push(jpeg.subarray(end, at));
  }
  return Buffer.concat(parts);
}
