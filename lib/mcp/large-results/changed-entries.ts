import { nameKey } from '@/lib/platform/names';
import { isRecord } from '@/lib/platform/parse-input';
import type { Fields, Piece } from './pieces';

function textsOf(fields: Fields): [string, string][] {
  return Object.entries(fields).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1] !== '',
  );
}

function markOf(list: string, [field, text]: [string, string]): string {
  if (field === 'id') return text;
  return `${list} ${field} ${field === 'name' ? nameKey(text) : text.trim()}`;
}

/** A patch names its entry by id, else by name. A new scene or shot has only its words. */
const NAMING_FIELDS = ['id', 'name', 'heading', 'action', 'dialogue', 'prompt', 'camera'];

function namingText(patch: Fields): [string, string] | undefined {
  const texts = textsOf(patch);
  return NAMING_FIELDS.flatMap((wanted) => texts.filter(([field]) => field === wanted))[0];
}

function marksIn(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([list, value]) =>
    (Array.isArray(value) ? value.filter(isRecord) : []).flatMap((patch) => {
      const text = namingText(patch);
      return [...(text ? [markOf(list, text)] : []), ...marksIn(patch)];
    }),
  );
}

/** Whether a save with this input named an entry. */
export function namedBy(input: Fields): (piece: Piece) => boolean {
  const marks = new Set(marksIn(input));
  return ({ list, value }) =>
    isRecord(value) && textsOf(value).some((text) => marks.has(markOf(list, text)));
}
