import { diffArrays } from 'diff';
import { speechOf } from '@/lib/rules/episodes/dialogue';
import { sentencesOf, UNSPACED } from '@/lib/rules/words/sentences';
import type { TextField } from './outline';

export interface Word {
  /** With its punctuation. */
  text: string;
  /** The space or the line break before it. */
  gap: string;
  /** In dialogue, the start of its speech, as in "Mara (V.O.): ". */
  cue: string;
  opensSpeech: boolean;
  opensSentence: boolean;
}

const WORD = new RegExp(
  String.raw`(\s*)([「『（]?[${UNSPACED}][、，。！？」』）…]*|[^\s${UNSPACED}]+)`,
  'gu',
);

export function wordsIn(field: TextField, text: string): Word[] {
  const words: Word[] = [];
  let [cue, lineBreaks] = ['', ''];
  for (const row of text.split('\n').map((one) => one.trim())) {
    const said = field === 'dialogue' ? speechOf(row).text : row;
    const hasCue = said !== row;
    if (hasCue) cue = row.slice(0, row.length - said.length);
    const found = [...said.matchAll(WORD)].map(([, gap = '', word = '']) => ({ gap, word }));
    // A speech may be an aside alone.
    if (hasCue && found.length === 0) found.push({ gap: '', word: '' });
    found.forEach(({ gap, word }, index) => {
      const before = found[index - 1]?.word;
      words.push({
        text: word,
        gap: index > 0 ? gap : lineBreaks || (field === 'dialogue' ? '\n' : ' '),
        cue,
        opensSpeech: hasCue && index === 0,
        opensSentence: before === undefined || sentencesOf(before + gap + word).length > 1,
      });
    });
    lineBreaks = found.length > 0 ? '\n' : `${lineBreaks}\n`;
  }
  return words;
}

export function textFrom(words: Word[]): string {
  return words
    .map(({ text, gap, cue, opensSpeech }, index) =>
      index === 0 || opensSpeech || cue !== words[index - 1]?.cue
        ? `\n${cue}${text}`
        : `${gap}${text}`,
    )
    .join('')
    .trim();
}

/** Equal for the same words from the same speakers, however they are spaced or divided into rows. */
export const wordingOf = (words: Word[]): string =>
  words.map(({ cue, text }) => cue.trim() + text).join(' ');

export function sentencesIn(words: Word[]): Word[][] {
  const sentences: Word[][] = [];
  for (const word of words) {
    if (word.opensSentence || sentences.length === 0) sentences.push([]);
    sentences.at(-1)?.push(word);
  }
  return sentences;
}

/** Past this many differing words, two wordings are taken to have nothing in common. */
const MAX_EDITS = 500;

/** For each word of `before`, its place in `after`, if it is still there. */
function placesIn(before: Word[], after: Word[]): (number | undefined)[] {
  const textsOf = (words: Word[]): string[] => words.map(({ text }) => text);
  const changes = diffArrays(textsOf(before), textsOf(after), { maxEditLength: MAX_EDITS }) ?? [];
  const places: (number | undefined)[] = [];
  let at = 0;
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count && !added; step++) places.push(removed ? undefined : at + step);
    if (!removed) at += count;
  }
  return before.map((_, index) => places[index]);
}

/** Cuts a new wording where the old one was cut into `parts`. Each word goes to exactly one. */
export function cutLike(parts: Word[][], after: Word[]): Word[][] {
  const before = parts.flat();
  const places = placesIn(before, after);
  const openings = [...after.flatMap((word, at) => (word.opensSentence ? at : [])), after.length];
  let [end, from] = [0, 0];
  return parts.map((part) => {
    end += part.length;
    const last = places.findLastIndex((place, index) => index < end && place !== undefined);
    const low = (places[last] ?? -1) + 1;
    const high = places.find((place, index) => index >= end && place !== undefined) ?? after.length;
    const likely = Math.min(low + (end - 1 - last), high);
    const [closing, opening] = [before[end - 1], before[end]];
    const wasBetweenSentences =
      !closing || !opening || sentencesOf(`${closing.text} ${opening.text}`).length > 1;
    const inReach = openings.filter((at) => at >= low && at <= high);
    const options = inReach.length > 0 ? inReach : wasBetweenSentences ? openings : [likely];
    const nearest = options.reduce((a, b) =>
      Math.abs(b - likely) <= Math.abs(a - likely) ? b : a,
    );
    const cut = end === before.length ? after.length : Math.max(nearest, from);
    const words = after.slice(from, cut);
    from = cut;
    return words;
  });
}
