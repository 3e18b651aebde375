import { plain, readTitlePage, withoutComments } from './fountain-markup';
import { hasPrefix, isHeading } from './headings';
import {
  isAside,
  isCue,
  isPageFurniture,
  isTransition,
  namesPresent,
  readCue,
  readEpisodeMark,
  readNamedLine,
  startsCastList,
} from './marks';
import { withMarkdownHeadings, withPlayCues } from './other-forms';
import type { Paragraph, Script } from './paragraph';
import { endsSentence, isCapitals, joinLines } from './text';

/** How this writer sets dialogue. Fountain has a cue above it, and a blank line on both sides. */
interface Habits {
  /** `Name: line` is dialogue, whoever is named. */
  namesLines: boolean;
  /** Blank lines tell nothing: there are none, or one after every line. */
  isUnspaced: boolean;
  /** Names that are cues although they are not in capitals. */
  speakers: Set<string>;
}

/** A tidy line. `KEPT_BLANK` is Fountain's line of two spaces, which does not end a speech. */
type Line = string;
const KEPT_BLANK = ' ';
const FORCED = /^(?:[!@~>=#]|\.(?=[\p{L}\p{N}]))/u;
/** A Japanese speech runs to its closing bracket, but a missing one must not swallow the scene. */
const MAX_QUOTED_LINES = 12;

/** What stands under a title. */
const CREDIT =
  /^(an? .*|(written |screenplay |story )?by\b.*|автор.*|сценарий.*|(作者|编剧|脚本).*)(?<![.!?。])$/i;

const isBlank = (line: Line | undefined): boolean => !line || line === KEPT_BLANK;

function habitsOf(lines: Line[], isFountain: boolean): Habits {
  const filled = lines.filter((line) => !isBlank(line));
  const named = filled.filter((line) => readNamedLine(line)).length;
  const opensBlock = (index: number): boolean =>
    isBlank(lines[index - 1]) && !isBlank(lines[index + 1]);
  const cues = lines.filter(
    (line, index) =>
      opensBlock(index) &&
      (line.startsWith('@') || isCue(line)) &&
      !readNamedLine(lines[index + 1] ?? ''),
  );
  const namesLines = named > 0 && named * 2 >= cues.length;
  const speakers = new Set(cues.map((cue) => readCue(cue).name.toUpperCase()));
  if (isFountain && cues.length > 0) return { namesLines, isUnspaced: false, speakers };

  const seen = new Set<string>();
  const repeated = filled.filter((line) => {
    if (endsSentence(line.replace(/[):：）]$/, '')) || !isCue(line, { anyCase: true }))
      return false;
    const name = readCue(line).name.toUpperCase();
    return seen.has(name) || !seen.add(name);
  });
  const loose = filled.filter((line) => isCapitals(readCue(line).name) && isCue(line)).length;
  const isUnspaced =
    !isFountain &&
    !(namesLines && named > loose) &&
    Math.max(loose - 1, repeated.length) > 2 * cues.length;
  if (cues.length === 0 && !isFountain)
    for (const line of repeated) speakers.add(readCue(line).name.toUpperCase());
  return { namesLines, isUnspaced, speakers: cues.length > 0 ? new Set() : speakers };
}

class TextReader {
  readonly paragraphs: Paragraph[] = [];
  private at = 0;

  constructor(
    private readonly lines: Line[],
    private readonly habits: Habits,
  ) {
    while (this.at < lines.length) this.readNext();
  }

  private add(type: Paragraph['type'], text: string, isDual?: boolean): void {
    if (text) this.paragraphs.push({ type, text, isDual });
  }

  private peek(offset = 0): Line {
    return this.lines[this.at + offset] ?? '';
  }

  private take(): Line {
    return this.lines[this.at++] ?? '';
  }

  private atHeading(): boolean {
    const line = this.peek();
    if (!isHeading(line)) return false;
    if (!hasPrefix(line) || this.habits.isUnspaced) return true;
    if (hasPrefix(this.peek(-1)) || hasPrefix(this.peek(1))) return false;
    return isBlank(this.peek(-1)) || this.habits.namesLines || !/\p{Ll}/u.test(line);
  }

  private atCue(): boolean {
    const { isUnspaced, namesLines, speakers } = this.habits;
    const [line, next] = [this.peek(), this.peek(1)];
    const isNameAlone = /[:：]$/.test(line) && namesLines && Boolean(readNamedLine(`${line} x`));
    if (isBlank(next) || !(isUnspaced || isNameAlone || isBlank(this.peek(-1)))) return false;
    if (hasPrefix(next) && isCapitals(next)) return false;
    if (namesLines && readNamedLine(next)) return false;
    if (isNameAlone) return true;
    if (this.paragraphs.length === 0 && CREDIT.test(next)) return false;
    if (startsCastList(next)) return false;
    const { name } = readCue(line);
    if (speakers.has(name.toUpperCase())) return isCue(line, { anyCase: true });
    return isCue(line) && (!isUnspaced || isCapitals(name));
  }

  private atNamedLine(): ReturnType<typeof readNamedLine> {
    return this.habits.namesLines ? readNamedLine(this.peek()) : undefined;
  }

  /** Whether the next line starts something, even with no blank line before it. */
  private atBreak(): boolean {
    const line = this.peek();
    return (
      isBlank(line) ||
      /^[△▲#]/.test(line) ||
      (isCapitals(line) && isTransition(line) && isBlank(this.peek(1))) ||
      this.atHeading() ||
      this.atCue() ||
      Boolean(this.atNamedLine() ?? readEpisodeMark(line) ?? namesPresent(line))
    );
  }

  /** The line, and those that it was wrapped onto. */
  private takeWrapped(first: string): string {
    const lines = [first];
    const isQuoted = first.startsWith('「');
    while (!this.atBreak() && !isAside(this.peek())) {
      const last = lines.at(-1) ?? '';
      const isOpen = isQuoted
        ? !last.includes('」') && lines.length < MAX_QUOTED_LINES
        : /^\p{Ll}/u.test(this.peek()) ||
          /[,，、]$/.test(last) ||
          (last.length > 55 && !endsSentence(last));
      if (!isOpen) break;
      lines.push(this.take());
    }
    return joinLines(lines);
  }

  private readSpeech(cue: string): void {
    this.add('cue', cue, cue.endsWith('^'));
    if (this.habits.isUnspaced || this.habits.namesLines) {
      const isSpaced = !this.habits.isUnspaced;
      do {
        while (isAside(this.peek())) this.add('aside', this.take());
        this.add('line', this.takeWrapped(this.take()));
      } while (isSpaced ? !this.atBreak() : isAside(this.peek()));
      return;
    }
    while (this.peek() !== '' && !this.atHeading() && !this.atCue()) {
      const line = this.take();
      this.add(isAside(line) ? 'aside' : 'line', line.replace(/^~ ?/, '').trim());
    }
  }

  private readAction(first: string): void {
    const { isUnspaced, namesLines } = this.habits;
    if (isUnspaced || namesLines) return this.add('action', this.takeWrapped(first));
    const lines = [first];
    while (!this.atBreak()) lines.push(this.take().replace(/^[!~]|^> ?| ?<$/g, ''));
    this.add('action', joinLines(lines));
  }

  /** To the first scene, or else to the first blank line after a name. */
  private readCastList(): void {
    while (this.at < this.lines.length && isBlank(this.peek())) this.at++;
    for (; this.at < this.lines.length; this.at++) {
      const line = this.peek().replace(/^#+ ?/, '');
      if (isHeading(line) || readEpisodeMark(line)) return;
      if (isBlank(line) && !/^[^:：(（,，]{1,40}( [-–—] |[(（,，])/.test(this.peek(1))) return;
      this.add('note', line.trim());
    }
  }

  private readForced(line: Line): void {
    const text = line.replace(/^#+|^./, '').trim();
    if (line.startsWith('.')) this.add('heading', text);
    else if (line.startsWith('@')) this.readSpeech(text);
    else if (/^[!~]/.test(line)) this.readAction(text);
    else if (/^>.*<$/.test(line) && !isTransition(text.slice(0, -1).trim()))
      this.readAction(text.slice(0, -1).trim());
    else if (!line.startsWith('#')) return;
    else if (readEpisodeMark(text)) this.add('episode', text);
    else if (startsCastList(text)) this.readCastList();
  }

  private readNext(): void {
    const [isSceneHeading, isSpeech, named] = [this.atHeading(), this.atCue(), this.atNamedLine()];
    const startsBlock = isBlank(this.peek(-1)) || this.habits.isUnspaced || this.habits.namesLines;
    const line = this.take();
    const present = namesPresent(line);
    if (isBlank(line) || isTransition(line)) return;
    if (FORCED.test(line) && (startsBlock || line.startsWith('#'))) this.readForced(line);
    else if (readEpisodeMark(line)) this.add('episode', line);
    else if (isSceneHeading) this.add('heading', line);
    else if (startsCastList(line)) this.readCastList();
    else if (present) this.add('present', present);
    else if (named) {
      this.add('cue', named.cue);
      this.add('line', this.takeWrapped(named.words));
    } else if (isSpeech) this.readSpeech(line);
    else this.readAction(line);
  }
}

/** Scripts that were joined into one file each have their title page. */
function splitAtTitlePages(lines: string[]): { title: string; lines: string[] }[] {
  const first = lines.findIndex((line) => line.trim());
  const parts = [{ title: '', lines: [] as string[] }];
  for (let at = Math.max(first, 0); at < lines.length; at++) {
    const page = at === first || lines[at - 1] === '' ? readTitlePage(lines, at) : undefined;
    if (page && (at === first || (page.title && page.keys > 1))) {
      parts.push({ title: page.title, lines: [] });
      at += page.length - 1;
    } else parts.at(-1)?.lines.push(lines[at] ?? '');
  }
  return parts.filter((part, index) => index > 0 || part.lines.length > 0);
}

/** Fountain, and scripts as people type them without knowing of it. */
export function readText(text: string, { isFountain = false } = {}): Script {
  const all = withoutComments(text).split(/[\n\f\u2028\u2029]/);
  // Some editors leave spaces on every blank line.
  const keepsBlanks =
    all.filter((line) => line === '  ').length < all.filter((line) => !line).length;
  const parts = splitAtTitlePages(
    all.map((line) => (line.trim() || (keepsBlanks && line === '  ') ? line : '')),
  );
  const paragraphs = parts.flatMap(({ title, lines: given }): Paragraph[] => {
    const tidied = given
      .map((line) => (line === '  ' ? KEPT_BLANK : plain(line)))
      .map((line) => (isPageFurniture(line) ? '' : line));
    const lines = withPlayCues(withMarkdownHeadings(tidied, isFountain));
    const habits = habitsOf(lines, isFountain);
    const read = new TextReader(
      habits.isUnspaced ? lines.filter((line) => !isBlank(line)) : lines,
      habits,
    );
    return parts.length > 1
      ? [{ type: 'episode', text: title }, ...read.paragraphs]
      : read.paragraphs;
  });
  const markdownTitle = plain(/^\s*# (.*)/.exec(text.slice(0, 200))?.[1] ?? '');
  const isTitle =
    !isFountain &&
    !isHeading(markdownTitle) &&
    !readEpisodeMark(markdownTitle) &&
    !isTransition(markdownTitle);
  return { title: parts[0]?.title || (isTitle ? markdownTitle : ''), paragraphs, warnings: [] };
}
