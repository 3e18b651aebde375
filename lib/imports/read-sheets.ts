import { invalidField } from '@/lib/rules/errors';
import { findHeader } from './lists/find-header';
import { listOf, readLabel } from './lists/read-label';
import { readList } from './lists/read-list';
import type { Sheet } from './lists/sheet';
import type { Reading, ReadOptions } from './reading';
import { readShotList } from './shots/read-shot-list';
import { findShotHeader } from './shots/shot-header';
import { warningAbout } from './tidy-entries';

const holdsCast = ({ name, rows }: Sheet): boolean =>
  Boolean(listOf(readLabel(name))) || (findHeader(rows)?.knownCells ?? 0) > 1;

/** A list of shots, or of the cast. A workbook that has both gives its cast, unless asked. */
export function readSheets(
  sheets: Sheet[],
  options: ReadOptions,
  warnings: string[] = [],
): Reading {
  const { readAs, episodeId, mapping = {} } = options;
  const isSure = readAs === 'shot_list' || (episodeId !== undefined && !readAs);
  if (!isSure && (readAs === 'cast_list' || Object.values(mapping).includes('name')))
    return readList(sheets, options, warnings);

  const tables = sheets.flatMap((sheet) => {
    const header = findShotHeader(sheet, isSure && sheets.length === 1);
    return header ? { sheet, header } : [];
  });
  const others = sheets.filter((sheet) => !tables.some((table) => table.sheet === sheet));
  if (isSure && tables.length === 0)
    throw invalidField('', 'No header of a shot list was found, such as "Scene, Shot, Action".');
  if (!isSure && (tables.length === 0 || others.some(holdsCast)))
    return readList(sheets, options, warnings);
  const leftOut = others.filter(({ rows }) => rows.length > 0).map(({ name }) => name);
  return readShotList(tables, [
    ...warnings,
    ...warningAbout(leftOut, 'Sheets left out, in which no shots were found'),
  ]);
}
