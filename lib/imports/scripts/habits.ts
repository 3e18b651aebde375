import { hasPrefix } from './headings';
import { isCue, readCue, readNamedLine } from './marks';
import { endsSentence, isCapitals } from './text';

/** How a writer sets dialogue. Fountain has a cue above it, and a blank line on both sides. */
export interface Habits {
  /** `Name: line` is dialogue, whoever is named. */
  namesLines: boolean;
  /** Blank lines tell nothing: there are none, or one after every line. */
  isUnspaced: boolean;
  /** A cue may end in a colon, as a line that leads into action otherwise does. */
  hasColons: boolean;
  /** In capitals, the names that are sure to be speakers however they are written. */
  speakers: Set<string>;
}

export const speakerIn = (cue: string): string => readCue(cue).name.toUpperCase();

/** Those lines that could be cues, and that come more than once. */
function repeatedCues(lines: string[]): string[] {
  const seen = new Set<string>();
  return lines.filter((line) => {
    if (endsSentence(line.replace(/[):：）]$/, '')) || !isCue(line, { anyCase: true }))
      return false;
    return seen.has(speakerIn(line)) || !seen.add(speakerIn(line));
  });
}

export function habitsOf(lines: string[], isFountain: boolean): Habits {
  const isFilled = (index: number): boolean => Boolean(lines[index]?.trim());
  const isCueAt = lines.map(
    (line, index) =>
      (!isFilled(index - 1) || hasPrefix(lines[index - 1] ?? '')) &&
      isFilled(index + 1) &&
      (line.startsWith('@') || isCue(line)),
  );
  // "Outside: rain." is action, and under a cue "Look: Land." is its speaker's.
  const cued = new Set(
    lines.filter((line, index) => isCueAt[index] && !/[:：]$/.test(line)).map(speakerIn),
  );
  const isNamedAt = lines.map((line) => {
    const { cue = '', words = '' } = readNamedLine(line) ?? {};
    return /^\P{Ll}/u.test(words) && !cued.has(speakerIn(cue));
  });
  const named = isNamedAt.filter((is, index) => is && !isCueAt[index - 1]).length;
  const cues = lines.filter((_, index) => isCueAt[index] && !(named > 0 && isNamedAt[index + 1]));
  const bare = cues.filter((cue) => !/[:：]$/.test(cue));
  const hasAnyNamed = cues.length === 0 && !isFountain && lines.filter(readNamedLine).length > 1;
  const habits = {
    namesLines: hasAnyNamed || (named > 0 && named * 2 >= cues.length),
    isUnspaced: false,
    hasColons: bare.length * 2 <= cues.length,
    speakers: new Set(bare.map(speakerIn)),
  };
  if (isFountain) return habits;

  const repeated = repeatedCues(lines);
  const loose = lines.filter((line) => isCapitals(line.replace(/\(.*/, '')) && isCue(line)).length;
  return {
    ...habits,
    isUnspaced: named <= loose && Math.max(loose - 1, repeated.length) > 2 * cues.length,
    ...(cues.length === 0 && { speakers: new Set(repeated.map(speakerIn)) }),
  };
}
