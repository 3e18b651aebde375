import sharp, { type Metadata, type Sharp } from 'sharp';
import { runWorker } from '@/lib/platform/run-worker';
import { damaged, openImage } from './inspect-image';
import { withPngProfile } from './png-chunks';

/** The box by which a file without a profile says that its colours are Display P3. */
const P3_BOX = Buffer.from('colrnclx\x00\x0c', 'latin1');

async function profileOf(bytes: Buffer, { icc }: Metadata): Promise<Buffer | undefined> {
  if (icc || !bytes.includes(P3_BOX)) return icc;
  const dot = sharp({ create: { width: 1, height: 1, channels: 3, background: 'black' } });
  return (await sharp(await dot.withIccProfile('p3').png().toBuffer()).metadata()).icc;
}

/** The decoder leaves missing tiles blank, and reports nothing. */
function isCutShort(bytes: Buffer): boolean {
  for (let at = 0; at + 16 <= bytes.length;) {
    // A box's size is 1 if a longer one follows, and 0 if it runs to the end of the file.
    const short = bytes.readUInt32BE(at);
    const size = short === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : short;
    if (bytes.toString('latin1', at + 4, at + 8) === 'mdat') return at + size > bytes.length;
    if (size < 8) break;
    at += size;
  }
  return true;
}

/** sharp reads a HEIC's header, but is built without its codec. */
async function decodeHeic(buffer: Buffer, { pagePrimary = 0, hasAlpha }: Metadata): Promise<Sharp> {
  if (isCutShort(buffer)) damaged();
  const { data, width, height } =
    (await runWorker<{ data: Uint8ClampedArray; width: number; height: number } | undefined>(
      'lib/assets/decode-heic.worker.js',
      { buffer, page: pagePrimary },
    )) ?? damaged();
  const image = sharp(data, { raw: { width, height, channels: 4 } });
  return hasAlpha ? image : image.removeAlpha();
}

/** A HEIC or an AVIF, upright, and with the colour profile that its pixels are in. */
export async function openHeif(bytes: Buffer, metadata: Metadata): Promise<Sharp> {
  const isHeic = metadata.compression === 'hevc';
  if (!isHeic && metadata.icc) return openImage(bytes);
  const image = isHeic ? await decodeHeic(bytes, metadata) : openImage(bytes);
  const profile = await profileOf(bytes, metadata);
  if (!profile) return image;
  const png = await image.png({ compressionLevel: 0 }).toBuffer().catch(damaged);
  return openImage(withPngProfile(png, profile));
}
