import { PassThrough, type Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import type { Flow } from '@/lib/flows/flow.contract';
import { designsOf, looksOf, type Look } from '@/lib/generation/looks.contract';
import { readOptions, titleParts } from '@/lib/generation/shortlist';
import type { Queries } from '@/lib/platform/database/connection';
import type { Asset } from '@/prisma/client/client';
import { namedPictures, nothingToExport, readOrWarn, type Draft, type Run } from './draft';
import { safeName, uniquePaths } from './file-names';

interface Entry {
  path: string;
  asset: Asset;
}

const FOLDERS = { character: 'Characters/', location: 'Locations/', prop: 'Props/', style: '' };

export async function draftImagesZip(db: Queries, flow: Flow): Promise<Draft> {
  const named = await namedPictures(db, flow);
  const unique = uniquePaths();
  const entries: Entry[] = [];
  const add = (path: string, asset: Asset | undefined): void => {
    const extension = asset?.mimeType.replace('image/', '.').replace('jpeg', 'jpg');
    if (asset) entries.push({ path: unique(path, extension), asset });
  };
  const nameOf = ({ subject }: Look): string => titleParts(subject).map(safeName).join(' - ');

  const folders = new Map<string, string>();
  for (const design of designsOf(flow)) {
    const name = safeName(design.name);
    const folder = unique(FOLDERS[design.kind] + name);
    folders.set(design.id, folder);
    for (const look of looksOf(flow, design))
      add(`${folder}/${nameOf(look)}`, named.get(look.keptUri));
    design.sourceImageUris.forEach((uri, index) =>
      add(`${folder}/Sources/${name} - source ${index + 1}`, named.get(uri)),
    );
  }
  for (const { look, options } of await readOptions(db, flow)) {
    for (const { number, asset } of options)
      add(`${folders.get(look.design.id)}/Options/${nameOf(look)} - option ${number}`, asset);
  }
  const loose = await db.asset.findMany({
    where: { flowId: flow.flowId, deletedAt: null, job: { isNot: null }, candidates: { none: {} } },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  loose.forEach((asset, index) => add(`Other/Picture ${index + 1}`, asset));
  if (entries.length === 0) throw nothingToExport('pictures');

  return {
    suffix: 'pictures.zip',
    mimeType: 'application/zip',
    pictures: entries.map(({ asset }) => asset),
    write: (out, run) => writeZip(entries, out, run),
  };
}

async function writeZip(entries: Entry[], out: Writable, run: Run): Promise<void> {
  const zip = new ZipFile();
  zip.on('error', (error: Error) => out.destroy(error));
  zip.outputStream.pipe(out);
  for (const { path, asset } of entries) {
    const bytes = await readOrWarn(run, asset, path);
    if (!bytes) continue;
    // Given as a buffer, each picture would be held until the whole zip is done.
    const stream = new PassThrough().end(bytes);
    zip.addReadStream(stream, path, {
      compress: false,
      size: bytes.length,
      mtime: asset.createdAt,
    });
    await finished(stream, { signal: run.signal, cleanup: true });
  }
  if (run.warnings.size > 0)
    zip.addBuffer(Buffer.from([...run.warnings, ''].join('\n')), 'Missing pictures.txt');
  zip.end();
}
