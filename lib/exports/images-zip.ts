import { readDeletedFrames } from '@/lib/archive/deleted-frames';
import { readOptions, titleParts } from '@/lib/generation/candidates/shortlist';
import type { Queries } from '@/lib/platform/database/connection';
import { timelineOf } from '@/lib/rules/episodes/timeline';
import { designsOf, looksOf, type Look } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import type { Asset } from '@/prisma/client/client';
import { namedPictures, nothingToExport, type Draft } from './draft';
import { frameWarnings, labelled, type Board } from './episodes/board';
import { readBoards } from './episodes/read-boards';
import { extensionOf, safeName, sortableNumber, uniquePaths } from './file-names';
import { storedEntry, writeZip } from './zip';

const FOLDERS = { character: 'Characters/', location: 'Locations/', prop: 'Props/', style: '' };

interface Entry {
  path: string;
  asset: Asset;
}

/** Of one episode, only its kept frames. */
export async function draftImagesZip(db: Queries, flow: Flow, episodeId?: string): Promise<Draft> {
  const boards = await readBoards(db, flow, episodeId);
  const unique = uniquePaths();
  const entries = [
    ...(episodeId ? [] : await seriesEntries(db, flow)),
    ...boards.flatMap((board) =>
      framesOf(board, unique(`Episodes/${safeName(board.episode.title)}`)),
    ),
  ];
  if (entries.length === 0)
    throw episodeId ? nothingToExport('kept frames', 'episode') : nothingToExport('pictures');
  return {
    ...labelled(boards, ' - frames.zip', { episodeId }),
    warnings: frameWarnings(boards),
    ...(!episodeId && { suffix: 'pictures.zip' }),
    mimeType: 'application/zip',
    pictures: entries.map(({ asset }) => asset),
    write: (out, run) =>
      writeZip(
        entries.map(({ path, asset }) => storedEntry(path, asset)),
        out,
        run,
      ),
  };
}

async function seriesEntries(db: Queries, flow: Flow): Promise<Entry[]> {
  const named = await namedPictures(db, flow);
  const unique = uniquePaths();
  const entries: Entry[] = [];
  const add = (path: string, asset: Asset | undefined): void => {
    if (asset) entries.push({ path: unique(path, extensionOf(asset)), asset });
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
    where: {
      flowId: flow.flowId,
      deletedAt: null,
      candidates: { none: {} },
      OR: [{ job: { isNot: null } }, { importedReceipt: { isNot: null } }],
    },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  const hidden = await readDeletedFrames(db, flow.flowId);
  loose
    .filter(({ id }) => !hidden.has(id))
    .forEach((asset, index) => add(`Other/Picture ${index + 1}`, asset));
  return entries;
}

function framesOf({ episode, frames }: Board, folder: string): Entry[] {
  return timelineOf(episode).flatMap(({ shot, number }) => {
    const asset = frames.get(shot.frameUri);
    return asset
      ? { path: `${folder}/Shot ${sortableNumber(number)}${extensionOf(asset)}`, asset }
      : [];
  });
}
