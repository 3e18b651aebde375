import { dialogueOf, isNameIn, speechesOf, type Speech } from '@/lib/rules/episodes/dialogue';
import type { Shot } from '@/lib/series/episodes/episode.contract';

type Words = Pick<Shot, 'action' | 'dialogue'>;
type Halves<Item> = [Item, Item];

function halves<Item>(items: Item[]): Halves<Item[]> | undefined {
  const middle = Math.ceil(items.length / 2);
  return items.length > 1 ? [items.slice(0, middle), items.slice(middle)] : undefined;
}

function sentencesOf(text: string): string[] {
  const segments = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text.trim());
  return Array.from(segments, ({ segment }) => segment);
}

/** The words, each with the punctuation and space that follow it. */
function wordsOf(text: string): string[] {
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)];
  const starts = segments.filter(({ isWordLike }) => isWordLike).map(({ index }) => index);
  return starts.map((start, at) => text.slice(at === 0 ? 0 : start, starts[at + 1]));
}

function cutText(text: string, partsOf: (text: string) => string[]): Halves<string> | undefined {
  const [first, second] = halves(partsOf(text)) ?? [];
  return first && second && [first.join('').trim(), second.join('').trim()];
}

/** Between speeches, or else inside the only one, whose speaker then has both halves. */
function cutDialogue(
  speeches: Speech[],
  partsOf: (text: string) => string[],
): Halves<string> | undefined {
  const [only] = speeches;
  const [first, second] =
    halves(speeches) ??
    (only && cutText(only.text, partsOf)?.map((text) => [{ ...only, text }])) ??
    [];
  return first && second && [dialogueOf(first), dialogueOf(second)];
}

/**
 * A shot's words in two parts, neither of them empty: cut between sentences or speeches, else between
 * the action and the dialogue, else between words. Undefined if it has fewer than two words.
 */
export function splitWords({ action, dialogue, cast }: Shot): Halves<Words> | undefined {
  const speeches = speechesOf(dialogue, isNameIn(cast));
  function cutBetween(partsOf: (text: string) => string[]): Halves<Words> | undefined {
    const [actions, dialogues] = [cutText(action, partsOf), cutDialogue(speeches, partsOf)];
    if (!actions && !dialogues) return undefined;
    return [
      { action: actions?.[0] ?? action, dialogue: dialogues?.[0] ?? dialogue },
      { action: actions?.[1] ?? '', dialogue: dialogues?.[1] ?? '' },
    ];
  }
  const apart: Halves<Words> = [
    { action, dialogue: '' },
    { action: '', dialogue },
  ];
  return (
    cutBetween(sentencesOf) ?? (action.trim() && dialogue.trim() ? apart : cutBetween(wordsOf))
  );
}
