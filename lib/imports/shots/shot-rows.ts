import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH, MAX_SHORT_TEXT_LENGTH } from '@/lib/rules/limits';
import { MAX_ROWS, type Sheet } from '../lists/sheet';
import { tidyText } from '../tidy-entries';
import type { Field, ShotHeader } from './shot-header';

/** The apostrophe that keeps a spreadsheet from taking text for a formula. */
const DEFUSED = /(?<=^|[;\t\n])'(?=[\s"']{0,99}[=+\-@＝＋－＠])/g;
const LIMITS: Partial<Record<Field, number>> = {
  episode: MAX_NAME_LENGTH,
  season: MAX_NAME_LENGTH,
  location: MAX_NAME_LENGTH,
  scene: MAX_NAME_LENGTH,
  heading: MAX_SHORT_TEXT_LENGTH,
  lighting: MAX_SHORT_TEXT_LENGTH,
  camera: MAX_SHORT_TEXT_LENGTH,
  action: MAX_DESCRIPTION_LENGTH,
  dialogue: MAX_DESCRIPTION_LENGTH,
  prompt: MAX_DESCRIPTION_LENGTH,
};
/** Several columns may hold a part of these, such as a shot's size and its angle. */
const JOINED: Partial<Record<Field, string>> = { camera: ', ', action: '\n', dialogue: '\n' };

export interface Row {
  number: number;
  cell: (field: Field) => string;
  /** Undefined where the list has no such column, and so says nothing. */
  given: (field: Field) => string | undefined;
}

export function rowsOf({ rows }: Sheet, { index, headers, fields }: ShotHeader): Row[] {
  if (rows.length > MAX_ROWS)
    throw new AppError(
      'too_large',
      `The list is over the limit of ${MAX_ROWS.toLocaleString('en')} rows.`,
    );
  return rows.flatMap((cells, at) => {
    // A header comes again on each printed page.
    if (at <= index || cells.every((cell, column) => !cell || cell === headers[column])) return [];
    if (/^(grand )?totals?:?$/i.test(cells.find(Boolean) ?? '')) return [];
    const texts = new Map<Field, string>();
    fields.forEach((field, column) => {
      if (!field) return;
      const [before, text] = [
        texts.get(field),
        tidyText((cells[column] ?? '').replace(DEFUSED, '')),
      ];
      const whole =
        before && text && JOINED[field] ? before + JOINED[field] + text : before || text;
      const limit = LIMITS[field] ?? Infinity;
      if (whole.length > limit)
        throw invalidField(
          '',
          `Row ${at + 1}: "${headers[column]}" is over the limit of ${limit.toLocaleString('en')} characters.`,
        );
      texts.set(field, whole);
    });
    return {
      number: at + 1,
      cell: (field) => texts.get(field) ?? '',
      given: (field) => texts.get(field),
    };
  });
}
