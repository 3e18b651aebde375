import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import yazl from 'yazl';
import { AppError, invalidField } from '@/lib/platform/errors';

/** Of the XML alone: the pictures in a workbook are never unpacked. */
const MAX_UNPACKED_BYTES = 50 * 2 ** 20;
const MAX_ENTRIES = 10_000;

export function damagedWorkbook(): never {
  throw invalidField('', 'The file is damaged or cut short. Save it again as XLSX or CSV.');
}

async function listEntries(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

/** A workbook's XML by path; null for any other zip. yauzl holds each part to its stated size. */
export async function unpackWorkbook(bytes: Buffer): Promise<Map<string, Buffer> | null> {
  const zip = await yauzl.fromBufferPromise(bytes).catch(damagedWorkbook);
  if (zip.entryCount > MAX_ENTRIES) return null;
  const entries = await listEntries(zip).catch(damagedWorkbook);
  const wanted = entries.filter(({ fileName }) => /^xl\/.*\.(xml|rels)$/.test(fileName));
  if (!wanted.some(({ fileName }) => fileName === 'xl/workbook.xml')) return null;
  if (wanted.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED_BYTES) {
    const limit = `${MAX_UNPACKED_BYTES / 2 ** 20} MB`;
    throw new AppError('too_large', `Unpacked, the workbook is over the limit of ${limit}.`);
  }
  const parts = new Map<string, Buffer>();
  for (const entry of wanted) {
    const content = zip.openReadStreamPromise(entry).then(buffer);
    parts.set(entry.fileName, await content.catch(damagedWorkbook));
  }
  return parts;
}

/** read-excel-file unpacks without a limit, so it is given only what was measured. */
export function repack(parts: Map<string, Buffer>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of parts) zip.addBuffer(content, path, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}
