import { AppError } from '@/lib/rules/errors';
import type { ReadOptions } from '../reading';
import { findHeader } from './find-header';
import { readForm, turnSideways } from './read-form';
import { columnLetter, MAX_COLUMNS, MAX_ROWS, widthOf, type Sheet } from './sheet';

export interface Column {
  index: number;
  /** Empty where there is none. */
  header: string;
  /** Its header if that is the only one of its kind, and else "Column B". */
  label: string;
  /** Those that are not empty. */
  values: string[];
}

export interface Table {
  sheet: string;
  /** How the header was found. `guessed` and `none` mean that no word of it is known. */
  layout: 'header' | 'sideways' | 'form' | 'guessed' | 'none';
  columns: Column[];
  rows: { number: number; cells: string[] }[];
}

const MAX_HEADER_LENGTH = 100;
/** Blank lines aside, these are a Markdown table's rule and a comment. */
const isFiller = (row: string[]): boolean =>
  row.every((cell) => /^[-=:\s]*$/.test(cell)) || /^# /.test(row[0] ?? '');

export function averageLength(texts: string[]): number {
  return texts.reduce((sum, { length }) => sum + length, 0) / (texts.length || 1);
}

function tableOf(
  sheet: string,
  layout: Table['layout'],
  grid: string[][],
  headerIndex: number,
): Table {
  const headerRow = layout === 'none' ? [] : (grid[headerIndex] ?? []);
  const rows = grid
    .map((cells, index) => ({ number: index + 1, cells }))
    .slice(layout === 'none' ? headerIndex : headerIndex + 1)
    .filter(({ cells }) => !isFiller(cells))
    // A header comes again on each printed page, or runs down through merged cells.
    .filter(({ cells }) => !cells.every((cell, index) => !cell || cell === headerRow[index]));
  const headers = headerRow.map((cell) =>
    cell.replace(/\s+/g, ' ').slice(0, MAX_HEADER_LENGTH).toWellFormed(),
  );
  const width = widthOf([headers, ...rows.map(({ cells }) => cells)]);
  const columns = Array.from({ length: width }, (_, index) => {
    const header = headers[index] ?? '';
    const isUnique = header !== '' && headers.indexOf(header) === headers.lastIndexOf(header);
    const label = isUnique ? header : `Column ${columnLetter(index)}`;
    return { index, header, label, values: rows.flatMap(({ cells }) => cells[index] || []) };
  });
  return {
    sheet,
    layout,
    rows,
    columns: columns.filter(({ header, values }) => header || values.length > 0),
  };
}

/** In a form, a label with a colon has its value beside it, or most text stands under no header. */
function looksLikeForm({ columns }: Table): boolean {
  const [label = '', value = ''] = columns.map(({ header }) => header).filter(Boolean);
  if (/[:：]$/.test(label) && /[^:：]$/.test(value)) return true;
  const count = (some: Column[]): number =>
    some.reduce((sum, { values }) => sum + values.length, 0);
  return count(columns.filter(({ header }) => header)) * 2 < count(columns);
}

/** With no known word to go by: a header is short where the cells below it are long. */
function withUnknownHeader({ name, rows }: Sheet, options: ReadOptions): Table {
  const widths = rows.map((row) => row.filter(Boolean).length);
  const isWide = widths.filter((width) => width > 1).length * 2 > widths.filter(Boolean).length;
  // A lone cell above a blank row is a title.
  const start = widths.findIndex(
    (width, index) => width > 1 || (width === 1 && !(isWide && widths[index + 1] === 0)),
  );
  const headed = tableOf(name, 'guessed', rows, start);
  const looksHeaded = headed.columns.some(
    ({ header, values }) =>
      Object.hasOwn(options.mapping ?? {}, header) ||
      (/^\S+$/.test(header) &&
        values.length > 0 &&
        values.every((value) => value.includes(' ') && value.length > 2 * header.length)),
  );
  return (options.hasHeader ?? looksHeaded) ? headed : tableOf(name, 'none', rows, start);
}

export function findTable(sheet: Sheet, options: ReadOptions): Table {
  const { name, rows } = sheet;
  if (rows.length > MAX_ROWS || widthOf(rows) > MAX_COLUMNS) {
    const limit = `${MAX_ROWS.toLocaleString('en')} rows and ${MAX_COLUMNS} columns`;
    throw new AppError('too_large', `The list is over the limit of ${limit}.`);
  }
  const header = options.hasHeader === false ? undefined : findHeader(rows);
  if (!header) return withUnknownHeader(sheet, options);
  const table = tableOf(name, 'header', rows, header.index);
  const sideways = turnSideways(rows, header.knownCells);
  if (sideways) return tableOf(name, 'sideways', sideways, 0);
  const form = looksLikeForm(table) && readForm(rows);
  return form ? tableOf(name, 'form', form, 0) : table;
}
