import bidiFactory from 'bidi-js';

const bidi = bidiFactory();

/** Text of one level of Unicode's bidirectional algorithm. An odd level reads from the right. */
export interface DirectionRun {
  text: string;
  level: number;
}

export interface Directions {
  /** Whether any of it reads from the right. */
  isMixed: boolean;
  isRightToLeft: boolean;
  /** Cuts a part of the paragraph, which starts at `offset`, into what a font may shape in one go. */
  runsOf(part: string, offset: number): DirectionRun[];
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** fontkit joins and reverses such a word itself. The signs between words are mirrored here. */
const WORD_OR_SIGN =
  /((?:(?=[\p{L}\p{M}])[\p{scx=Arabic}\p{scx=Hebrew}])+)|\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200d\p{ExtPict})*/gsu;
/** fontkit would reverse a row of Arabic digits too, which read from the left. */
const ARABIC_SIGN_OR_OTHERS = /\p{sc=Arabic}|\P{sc=Arabic}+/gu;

function cut({ text, level }: DirectionRun): DirectionRun[] {
  if (level % 2 === 0)
    return text.match(ARABIC_SIGN_OR_OTHERS)!.map((part) => ({ text: part, level }));
  return [...text.matchAll(WORD_OR_SIGN)].map(([part, word]) => ({
    text: word ?? bidi.getMirroredCharacter(part) ?? part,
    level,
  }));
}

/** bidi-js reads code units, and would take each half of an emoji for a Latin letter. */
const withNeutralEmoji = (text: string): string =>
  text.replace(/(?!\p{L})[\u{10000}-\u{10ffff}]/gu, '**');

/** The text sets the direction, and not the speaker's name that leads it. */
export function directionsOf(prefix: string, text: string): Directions {
  if (!RIGHT_TO_LEFT.test(prefix + text))
    return {
      isMixed: false,
      isRightToLeft: false,
      runsOf: (part) => [{ text: part, level: 0 }],
    };
  const isRightToLeft = RIGHT_TO_LEFT.test(/\p{L}/u.exec(text + prefix)?.[0] ?? '');
  const { levels } = bidi.getEmbeddingLevels(
    withNeutralEmoji(prefix + text),
    isRightToLeft ? 'rtl' : 'ltr',
  );
  return {
    isMixed: true,
    isRightToLeft,
    runsOf(part, offset) {
      const runs: DirectionRun[] = [];
      for (const { 0: letter, index } of part.matchAll(/./gsu)) {
        const [last, level] = [runs.at(-1), levels[offset + index]!];
        if (last?.level === level) last.text += letter;
        else runs.push({ text: letter, level });
      }
      return runs.flatMap(cut);
    },
  };
}

/** Puts a line's parts, given in the order in which they are read, from left to right. */
export function leftToRight<Part extends { level: number }>(line: Part[]): Part[] {
  const parts = [...line];
  const highest = parts.reduce((most, { level }) => Math.max(most, level), 0);
  for (let level = highest; level > 0; level--) {
    for (let start = 0, end = 0; start < parts.length; start = ++end) {
      while ((parts[end]?.level ?? 0) >= level) end++;
      parts.splice(start, end - start, ...parts.slice(start, end).reverse());
    }
  }
  return parts;
}
