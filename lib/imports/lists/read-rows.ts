import { MAX_ALIASES } from '@/lib/rules/limits';
import type { ColumnField } from '../import-file.contract';
import type { FoundEntry, ListName } from '../reading';
import { warningAbout } from '../tidy-entries';
import type { Table } from './find-table';
import type { MappedColumn } from './map-columns';
import { listOf, readLabel } from './read-label';

const ALIAS_SEPARATOR = /[,;|/\n，；、]/;
const LISTED_ROWS = 10;
const UNSPACED_NAME = /^[\p{sc=Han}\p{sc=Hangul} ]+$/u;

function nameIn(cells: string[], columns: MappedColumn[]): string {
  const parts = columns.flatMap(({ index }) => cells[index] || []);
  return parts.join(UNSPACED_NAME.test(parts.join('')) ? '' : ' ');
}

/** "30" says nothing without "Age", so only prose goes without its header. */
function descriptionIn(cells: string[], columns: MappedColumn[]): string {
  const isProse = ({ meaning, header }: MappedColumn): boolean =>
    meaning !== 'trait' && (Boolean(meaning) || !header || columns.length === 1);
  return [...columns.filter(isProse), ...columns.filter((column) => !isProse(column))]
    .flatMap((column) => {
      const text = cells[column.index];
      if (!text) return [];
      return isProse(column) ? text : `${column.header.replace(/\s*[:：]$/, '')}: ${text}`;
    })
    .join('\n');
}

export function rowsWarning(numbers: number[], what: string): string[] {
  if (numbers.length === 0) return [];
  const more = numbers.length > LISTED_ROWS ? ` and ${numbers.length - LISTED_ROWS} more` : '';
  return [
    `${what}: row${numbers.length > 1 ? 's' : ''} ${numbers.slice(0, LISTED_ROWS).join(', ')}${more}.`,
  ];
}

export function readRows(
  table: Table,
  columns: MappedColumn[],
): { entries: FoundEntry[]; warnings: string[] } {
  const holding = (wanted: ColumnField): MappedColumn[] =>
    columns.filter(({ field }) => field === wanted);
  const [names, descriptions, aliases, [types]] = [
    holding('name'),
    holding('description'),
    holding('aliases'),
    holding('type'),
  ];
  const entries: FoundEntry[] = [];
  const [nameless, untyped]: [number[], number[]] = [[], []];
  const [unknownTypes, undrawn] = [new Set<string>(), new Set<string>()];
  // A form's sheet is named after its character, who may well be called Set.
  const sheetList = table.layout === 'form' ? undefined : listOf(readLabel(table.sheet));
  let section: ListName = listOf(readLabel(names[0]?.header ?? '')) ?? sheetList ?? 'characters';
  let type = '';

  for (const { number, cells } of table.rows) {
    const name = nameIn(cells, names);
    const filled = cells.filter(Boolean);
    const first = readLabel(filled[0] ?? '');
    // A word alone in its row, such as "Locations", heads the rows below it.
    const heading = filled.length === 1 && first.exact && listOf(first);
    if (heading) [section, type] = [heading, ''];
    // Under a header of two rows, the second repeats the cells that are merged.
    if (heading || first.exact === 'total' || name === names[0]?.header) continue;
    if (/^[-–—]*$/.test(name)) {
      if (descriptions.some(({ index }) => cells[index])) nameless.push(number);
      continue;
    }
    // Saved as CSV, a merged cell leaves blanks below it.
    if (types && !cells[types.index] && type) untyped.push(number);
    type = (types && cells[types.index]) || type;
    const label = readLabel(type);
    const list = listOf(label);
    if (!list && label.parts.has('undrawn')) {
      undrawn.add(name);
      continue;
    }
    if (type && !list) unknownTypes.add(type);
    entries.push({
      list: list ?? section,
      name,
      aliases: aliases.flatMap(
        ({ index }) => cells[index]?.split(ALIAS_SEPARATOR, MAX_ALIASES) ?? [],
      ),
      description: descriptionIn(cells, descriptions),
    });
  }
  const warnings = [
    ...rowsWarning(nameless, 'Left out for having no name'),
    ...rowsWarning(untyped, 'Given the type of the row above, for having none'),
    ...warningAbout([...unknownTypes], `Rows of these types were taken for ${section}`),
    ...warningAbout([...undrawn], 'Left out, as neither a character, a location nor a prop'),
  ];
  return { entries, warnings };
}
