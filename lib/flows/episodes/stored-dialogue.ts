import { speechOf } from './dialogue.contract';
import type { Directory } from './directory';

/** A control character, which no line of speech needs. */
const MARK = '\u001f';

/** Puts the speaker's id before each row that names a character, so that a rename reaches it. */
export function storeDialogue({ characters }: Directory, dialogue: string): string {
  return dialogue
    .replaceAll(MARK, ' ')
    .split('\n')
    .map((row) => {
      const speaker = characters.find(speechOf(row.trim()).speaker);
      return speaker ? speaker.id + MARK + row : row;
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
      const [speaker, written] = [characters.get(id), speechOf(row.trim()).speaker];
      const isRenamed = speaker && characters.find(written) !== speaker;
      return isRenamed ? row.replace(written, () => speaker.name) : row;
    })
    .join('\n');
}
