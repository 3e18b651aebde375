import { MAX_LIST_ENTRIES } from '@/lib/rules/limits';
import type { ColumnField } from '../import-file.contract';
import type { ReadOptions } from '../reading';
import { averageLength, type Column, type Table } from './find-table';
import { listOf, meaningOf, readLabel } from './read-label';
import { columnLetter } from './sheet';
import type { Meaning } from './vocabulary';

export interface MappedColumn extends Column {
  field: ColumnField;
  meaning?: Meaning;
}

/** A column of longer texts holds no names, whatever its header says. */
const MAX_AVERAGE_NAME_LENGTH = 60;
/** Which header holds the names, from the likeliest. */
const NAME_MEANINGS: Meaning[] = [
  'name',
  'givenName',
  'characters',
  'role',
  'locations',
  'props',
  'surname',
];

export function isColumn({ index, label }: Column, key: string): boolean {
  const wanted = key.trim().toLowerCase();
  return wanted === label.toLowerCase() || key.replace(/^Column /, '') === columnLetter(index);
}

function chosenFields(
  columns: Column[],
  { mapping = {} }: ReadOptions,
): (ColumnField | undefined)[] {
  const chosen = new Map(
    Object.entries(mapping).map(([key, field]) => [
      // A header such as "ID" or "B" is not another column's letter.
      columns.find(({ label }) => label === key) ?? columns.find((one) => isColumn(one, key)),
      field,
    ]),
  );
  return columns.map((column) => chosen.get(column));
}

const hasWords = ({ values }: Column): boolean => values.some((value) => /\p{L}/u.test(value));
const holdsTypes = ({ values }: Column): boolean =>
  values.length > 0 &&
  values
    .slice(0, MAX_LIST_ENTRIES)
    .every((value) => readLabel(value).exact && listOf(readLabel(value)));

/** "Character name" beats "Name", which beats "Scene name". */
function nameRank({ header, meaning }: MappedColumn): number {
  const label = readLabel(header);
  const rank = meaning ? NAME_MEANINGS.indexOf(meaning) : -1;
  if (rank < 0) return Infinity;
  if (label.exact) return rank;
  return listOf(label) === 'characters' ? -1 : NAME_MEANINGS.indexOf('role') + 0.5;
}

function guessName(free: MappedColumn[], warnings: string[]): void {
  const fitting = free.filter(
    (column) =>
      column.values.length > 0 &&
      averageLength(column.values) <= MAX_AVERAGE_NAME_LENGTH &&
      !holdsTypes(column),
  );
  const ranked = fitting
    .filter((one) => nameRank(one) < Infinity)
    .sort((a, b) => nameRank(a) - nameRank(b));
  const best =
    ranked[0] ??
    free.find(({ meaning }) => meaning === 'name') ??
    fitting.find((one) => !one.meaning && hasWords(one));
  if (!best) return;
  best.field = 'name';
  const halves = fitting.filter(({ meaning }) => meaning === 'givenName' || meaning === 'surname');
  const isWhole = halves.length > 1 && best.meaning === 'name';
  const isHalf = ['name', 'givenName'].includes(best.meaning ?? '') && !isWhole;
  if (isHalf) for (const half of halves) half.field = 'name';

  const rival = ranked.find(
    ({ field, meaning }) => field === 'skip' && (meaning === 'name' || meaning === 'characters'),
  );
  if (!best.meaning)
    warnings.push(`No header says "name", so names were taken from "${best.label}".`);
  if (rival)
    warnings.push(
      `Both "${best.label}" and "${rival.label}" could hold the names. "${best.label}" was used.`,
    );
}

function guessDescription(free: MappedColumn[], isChosen: boolean, warnings: string[]): void {
  const meaning = (wanted: Meaning): MappedColumn[] =>
    free.filter((column) => column.meaning === wanted && column.values.length > 0);
  const [best = []] = [meaning('appearance'), meaning('description'), meaning('notes')].filter(
    (some) => some.length > 0,
  );
  const traits = meaning('trait');
  for (const column of [...best, ...traits]) column.field = 'description';
  if (isChosen) return;

  const rival = meaning('description').find(({ field }) => field === 'skip');
  if (rival)
    warnings.push(
      `"${best[0]?.label}" was taken for how they look, and "${rival.label}" was left out.`,
    );
  if (best.length + traits.length > 0 || free.some((column) => column.meaning === 'description'))
    return;
  const [wordiest] = free
    .filter((column) => !column.meaning && hasWords(column))
    .sort((a, b) => averageLength(b.values) - averageLength(a.values));
  if (!wordiest) return;
  wordiest.field = 'description';
  warnings.push(
    `No header says "description", so descriptions were taken from "${wordiest.label}".`,
  );
}

/** What each column holds: the caller's choice, and else a guess from its header and its cells. */
export function mapColumns(
  table: Table,
  options: ReadOptions,
): { columns: MappedColumn[]; warnings: string[] } {
  const warnings: string[] = [];
  const choices = chosenFields(table.columns, options);
  const columns = table.columns.map((column, index): MappedColumn => ({
    ...column,
    field: choices[index] ?? 'skip',
    meaning: meaningOf(readLabel(column.header)),
  }));
  const free = (): MappedColumn[] =>
    columns.filter(({ field }, index) => field === 'skip' && !choices[index]);

  if (!choices.includes('type')) {
    // "Type" may as well hold "elf" and "dwarf".
    const types = free().find((column) =>
      column.meaning === 'type'
        ? column.values.slice(0, MAX_LIST_ENTRIES).some((value) => listOf(readLabel(value)))
        : !column.meaning && holdsTypes(column),
    );
    if (types) types.field = 'type';
  }
  if (!choices.includes('name')) guessName(free(), warnings);
  for (const column of free()) if (column.meaning === 'aliases') column.field = 'aliases';
  guessDescription(free(), choices.includes('description'), warnings);
  return { columns, warnings };
}
