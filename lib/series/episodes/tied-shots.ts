import { speechOf } from '@/lib/rules/episodes/dialogue';
import type { Edit } from '../versions/edits';
import { writtenDialogue } from './stored-dialogue';

export const WORD_FIELDS = ['action', 'dialogue'];

function wordsOn(side: 'before' | 'after', { fields }: Edit): string {
  return WORD_FIELDS.map((field) => fields[field]?.[side] ?? '').join('\n');
}

/** Whether the words of a shot that came or went were cut from the other shot, or put into it. */
function takesWordsOf(part: Edit): (other: Edit) => boolean {
  const [own, theirs] =
    part.change === 'added' ? (['after', 'before'] as const) : (['before', 'after'] as const);
  const rows = writtenDialogue(wordsOn(own, part))
    .split('\n')
    .map((row) => speechOf(row.trim()).text)
    .filter(Boolean);
  return (other) => {
    const words = wordsOn(theirs, other);
    return rows.some((row) => words.includes(row));
  };
}

/**
 * The shots among `ids` that one version split or joined, with their other parts. Undoing one of
 * those without the others would say a sentence twice, or not at all.
 */
export function tiedShots(edits: Edit[], ids: string[]): Set<string> {
  const worded = edits.filter(
    ({ path, fields }) => path === 'shots' && WORD_FIELDS.some((field) => field in fields),
  );
  const hosts = worded.filter(({ change }) => change === 'edited');
  const parts = worded
    .filter(({ change }) => change !== 'edited')
    .map((part) => ({ id: part.id, isTiedTo: takesWordsOf(part) }));
  const [tied, sought] = [new Set<string>(), new Set(ids)];
  // A Set's loop also visits what is added to it meanwhile.
  for (const id of sought) {
    const [host, part] = [hosts.find((one) => one.id === id), parts.find((one) => one.id === id)];
    const others = host
      ? parts.filter((one) => one.isTiedTo(host))
      : part
        ? hosts.filter(part.isTiedTo)
        : [];
    for (const other of others) {
      tied.add(id).add(other.id);
      sought.add(other.id);
    }
  }
  return tied;
}
