import { isRecord } from '@/lib/platform/parse-input';
import { nameKey } from '@/lib/rules/names';
import type { Fields, Piece } from './pieces';

function textsOf(fields: Fields): [string, string][] {
  return Object.entries(fields).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1] !== '',
  );
}

/** A patch names its entry by id, else by name. A new scene or shot has only its words. */
const NAMING_FIELDS = ['id', 'name', 'heading', 'action', 'dialogue', 'prompt', 'camera'];

function namingText(patch: Fields): [string, string] | undefined {
  const texts = textsOf(patch);
  return NAMING_FIELDS.flatMap((wanted) => texts.filter(([field]) => field === wanted))[0];
}

/** Every character has a spacesuit, so a name counts only within the entry that holds it. */
function markOf(list: string, [field, text]: [string, string], holder = ''): string {
  if (field === 'id') return text;
  return field === 'name'
    ? `${holder} ${list} name ${nameKey(text)}`
    : `${list} ${field} ${text.trim()}`;
}

function marksIn(fields: Fields, holder?: string): string[] {
  return Object.entries(fields).flatMap(([list, value]) =>
    (Array.isArray(value) ? value.filter(isRecord) : []).flatMap((patch) => {
      const text = namingText(patch);
      const mark = text && markOf(list, text, holder);
      return [...(mark ? [mark] : []), ...marksIn(patch, mark)];
    }),
  );
}

/** Whether a save with this input named an entry. */
export function namedBy(input: Fields): (piece: Piece) => boolean {
  const marks = new Set(marksIn(input));
  function marksOn({ list, value, parent }: Piece): string[] {
    const texts = isRecord(value) ? textsOf(value) : [];
    return ['', ...(parent ? marksOn(parent) : [])]
      .flatMap((holder) => texts.map((text) => markOf(list, text, holder)))
      .filter((mark) => marks.has(mark));
  }
  return (piece) => marksOn(piece).length > 0;
}
