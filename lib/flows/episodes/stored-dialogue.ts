import { nameKey } from '@/lib/platform/names';
import { speechOf } from './dialogue.contract';
import type { Directory } from './directory';

/** A control character, which no line of speech needs. */
const MARK = '\u001f';

const speakerOf = (row: string): string => speechOf(row.trim()).speaker;

/**
 * Puts the speaker's id before each row that names a character, so that a rename reaches it. A name
 * that is nobody's now means whom it meant in `before`, the stored dialogue that this replaces.
 */
export function storeDialogue({ characters }: Directory, dialogue: string, before = ''): string {
  const earlier = new Map(
    before.split('\n').flatMap((marked) => {
      const [id = '', row] = marked.split(MARK);
      return row === undefined ? [] : [[nameKey(speakerOf(row)), id] as const];
    }),
  );
  return dialogue
    .replaceAll(MARK, ' ')
    .split('\n')
    .map((row) => {
      const name = speakerOf(row);
      const id = characters.meant(name)?.id ?? earlier.get(nameKey(name));
      return id ? id + MARK + row : row;
    })
    .join('\n');
}

/** A name stays as it was written for as long as it still means that character. */
export function showDialogue({ characters }: Directory, stored: string): string {
  return stored
    .split('\n')
    .map((marked) => {
      const [id = '', row] = marked.split(MARK);
      if (row === undefined) return marked;
      const [speaker, written] = [characters.get(id), speakerOf(row)];
      const isRenamed = speaker && characters.find(written) !== speaker;
      return isRenamed ? row.replace(written, () => speaker.name) : row;
    })
    .join('\n');
}
