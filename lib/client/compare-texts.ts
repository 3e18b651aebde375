import { diffArrays } from 'diff';

/** A run of words that both texts share, followed by the words in which they differ. */
export interface Stretch {
  same: string;
  removed: string;
  added: string;
}

/** Past this many differing words it is a rewrite, and comparing further would stall the tab. */
const MAX_EDITS = 300;
/** What is kept on each side of a long unchanged stretch. */
const CONTEXT_WORDS = 30;

function wordsOf(text: string): string[] {
  const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text);
  return Array.from(segments, ({ segment }) => segment);
}

function shorten(words: string[]): string {
  if (words.length <= 3 * CONTEXT_WORDS) return words.join('');
  return [...words.slice(0, CONTEXT_WORDS), ' […] ', ...words.slice(-CONTEXT_WORDS)].join('');
}

export function compareTexts(before: string, after: string): Stretch[] {
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS });
  if (!parts) return [{ same: '', removed: before, added: after }];
  let last = { same: '', removed: '', added: '' };
  const stretches = [last];
  parts.forEach(({ value, added, removed }, index) => {
    const text = value.join('');
    // Two changes with only a space between them read as one.
    const isGap = !added && !removed && index > 0 && index < parts.length - 1 && !text.trim();
    if (removed || isGap) last.removed += text;
    if (added || isGap) last.added += text;
    if (added || removed || isGap) return;
    last = { same: shorten(value), removed: '', added: '' };
    stretches.push(last);
  });
  return stretches.filter(({ same, removed, added }) => same || removed || added);
}
