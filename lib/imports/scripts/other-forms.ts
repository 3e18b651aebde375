// Ways of writing a script that are turned into a usual one before it is read. Lines are tidy.
import { hasPrefix, isHeading } from './headings';
import { isCue, isPageFurniture, readCue } from './marks';
import { isCapitals } from './text';

/** Text that was copied from a PDF has its page numbers. Under a cue, "42." is an answer. */
export function withoutPageMarks(lines: string[]): string[] {
  return lines.map((line, index) => {
    const isNumber =
      /^\d{1,3}\.$/.test(line) && !isCue(lines[index - 1] || (lines[index - 2] ?? ''));
    return isPageFurniture(line) || (isNumber && !lines[index - 1]) ? '' : line;
  });
}

const FORCED_TRANSITION = /^(burn|fade|cut|dissolve|wipe)\b|<$/i;

/** In Fountain, `#` starts an outline and `>` a transition. In Markdown they are the script itself. */
export function withoutMarkdown(lines: string[], isFountain: boolean): string[] {
  if (isFountain && lines.some(hasPrefix)) return lines;
  return lines.flatMap((line) => {
    const text = line.replace(/^(#+|>) ?/, '');
    if (text === line) return line;
    if (line.startsWith('#')) return isHeading(text) ? ['', text, ''] : line;
    return isFountain || isCapitals(text) || FORCED_TRANSITION.test(text) ? line : text;
  });
}

const PLAY_LINE =
  /^(\p{Lu}[\p{L}'’-]{1,20}(?: \p{Lu}[\p{L}'’-]{1,20})?(?: \([^()]{1,200}\))?)\. (?=.)/u;
const ABBREVIATION = /^(mrs?|ms|dr|st|prof)$/i;

/** A printed play has "MARA. Hello". Only the turns that its speakers take tell that from prose. */
export function withPlayCues(lines: string[]): string[] {
  const names = lines.map((line) => {
    const cue = PLAY_LINE.exec(line)?.[1] ?? '';
    return isCue(cue, { anyCase: true }) && !ABBREVIATION.test(cue) && !isHeading(line)
      ? readCue(cue).name
      : '';
  });
  const turns = names.filter(Boolean);
  const speakers = new Set(turns).size;
  const isPlay =
    speakers > 1 &&
    turns.length >= speakers * 1.5 &&
    turns.length * 3 > lines.filter(Boolean).length;
  return isPlay
    ? lines.map((line, index) => (names[index] ? line.replace(PLAY_LINE, '$1: ') : line))
    : lines;
}
