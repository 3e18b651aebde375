// The notes on the cast of frames that are about to be bought.
import { inWords } from '@/lib/rules/list-in-words';
import { isCastNote } from '@/lib/rules/presence/note-codes';
import { isFrame, type Frame, type Slot } from './frame';

/** With more shots than this, the warning names them and leaves their notes to the episode. */
const MAX_QUOTED = 3;

export const withCastNotes = (slots: Slot[]): Frame[] =>
  slots.filter(isFrame).filter(({ notes }) => notes().some(isCastNote));

export function castWarnings(slots: Slot[]): string[] {
  const frames = withCastNotes(slots);
  if (frames.length <= MAX_QUOTED) {
    return frames.map(({ subject, notes }) => {
      const messages = notes().flatMap((note) => (isCastNote(note) ? note.message : []));
      return `${subject.name}: ${messages.join(' ')}`;
    });
  }
  const numbers = inWords(frames.map(({ subject }) => subject.name.replace('Shot ', '')));
  return [
    `The cast of ${frames.length} shots disagrees with their words, or is in doubt: ${numbers}. Read their notes first, or those frames may show the wrong people.`,
  ];
}
