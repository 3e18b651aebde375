import { readLabel } from './read-label';
import { widthOf } from './sheet';
import type { Meaning } from './vocabulary';

const FORM_FIELDS: Meaning[] = [
  'name',
  'givenName',
  'surname',
  'aliases',
  'appearance',
  'description',
  'trait',
];
/** How far from its label a value may stand, in cells. Merged cells make gaps. */
const REACH = { right: 12, above: 3 };
const MAX_FORM_ROWS = 200;

interface Spot {
  row: number;
  column: number;
  text: string;
}

function labelsIn(rows: string[][]): (Spot & { meaning: Meaning })[] {
  const spots = rows.slice(0, MAX_FORM_ROWS).flatMap((cells, row) =>
    cells.flatMap((text, column) => {
      const meaning = text ? readLabel(text).exact : undefined;
      return meaning && FORM_FIELDS.includes(meaning) ? { row, column, text, meaning } : [];
    }),
  );
  return spots.filter((spot, index) => spots.findIndex(({ text }) => text === spot.text) === index);
}

function valueBeside(rows: string[][], { row, column }: Spot, side: keyof typeof REACH): string {
  const cells =
    side === 'right'
      ? (rows[row] ?? []).slice(column + 1, column + 1 + REACH.right)
      : rows
          .slice(Math.max(0, row - REACH.above), row)
          .map((above) => above[column])
          .reverse();
  const nearest = cells.find(Boolean) ?? '';
  return isFormLabel(nearest) ? '' : nearest;
}

/**
 * A character sheet, where each value stands to the right of its label or, as on a printed form,
 * above it. Returns it as a header and one row.
 */
export function readForm(rows: string[][]): [string[], string[]] | undefined {
  const labels = labelsIn(rows);
  const name = labels.find(({ meaning }) => meaning === 'name' || meaning === 'givenName');
  const side = name && (['right', 'above'] as const).find((one) => valueBeside(rows, name, one));
  if (!side) return undefined;
  return [
    labels.map(({ text }) => text.replace(/\s*[:：]$/, '')),
    labels.map((label) => valueBeside(rows, label, side)),
  ];
}

function isFormLabel(text = ''): boolean {
  const { exact } = readLabel(text);
  return exact !== undefined && FORM_FIELDS.includes(exact);
}

/** A sheet with more labels down its first column than across has a character in each other one. */
export function turnSideways(rows: string[][], knownAcross: number): string[][] | undefined {
  const labelled = rows.slice(0, MAX_FORM_ROWS).filter((row) => row.filter(Boolean).length > 1);
  const first = Math.min(...labelled.map((row) => row.findIndex(Boolean)));
  const labels = new Set(labelled.map((row) => row[first]).filter(isFormLabel));
  const names = labelled.find((row) => readLabel(row[first] ?? '').exact === 'name');
  if (!names || labels.size <= knownAcross || names.slice(first + 1).some(isFormLabel))
    return undefined;
  return Array.from({ length: widthOf(labelled) - first }, (_, offset) =>
    labelled.map((row) => row[first + offset] ?? ''),
  );
}
