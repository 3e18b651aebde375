import { hasLabel, hasPrefix, isHeading } from './headings';
import { isCue, isDirection, isTransition, readEpisodeMark, readNamedLine } from './marks';
import { textOf, withoutRunningHeads, type Piece, type Row } from './page-rows';
import { MAX_LINES, scriptTooLong, type Paragraph, type Script } from './paragraph';
import { readText } from './read-text';
import { endsSentence, isCapitals, joinLines, wordCount } from './text';

/** Lines with no blank line between them. */
interface Block {
  lines: [Piece, ...Piece[]];
  /** Blank lines above it, unless it starts a page. */
  space?: number;
  isNumbered: boolean;
  isDual?: boolean;
}

/** In points from the margin. Dialogue is set in by an inch, and its cue by two. */
const INDENT = 20;
const TRANSITION_INDENT = 260;
const MAX_TITLE_ROWS = 25;

function commonest<Value>(values: Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The distance between two lines of a paragraph: the smallest that is not rare. */
function leadingOf(pages: Row[][]): number {
  const steps = pages
    .flatMap((rows) => rows.slice(1).map((row, index) => row.y - (rows[index]?.y ?? 0)))
    .sort((a, b) => a - b);
  const size = commonest(pages.flat().map(({ cells }) => cells[0].size)) ?? 12;
  const step = steps[Math.floor(steps.length / 10)] ?? size;
  return step > size * 1.9 ? size : step;
}

const merged = (row: Row): Piece => {
  const last = row.cells.at(-1) ?? row.cells[0];
  return { ...row.cells[0], text: textOf(row), width: last.x + last.width - row.cells[0].x };
};

/** One block, or two where the rows hold speeches side by side. */
function blocksIn([first, ...rows]: [Row, ...Row[]], space: number | undefined): Block[] {
  const [left, right] = first.cells;
  const block = { space, isNumbered: first.isNumbered };
  if (!right || rows.length === 0 || !first.cells.every(({ text }) => isCue(text)))
    return [{ ...block, lines: [merged(first), ...rows.map(merged)] }];
  const cells = rows.flatMap((row) => row.cells);
  const middle = (left.x + right.x) / 2;
  return [
    { ...block, lines: [left, ...cells.filter(({ x }) => x < middle)] },
    { ...block, lines: [right, ...cells.filter(({ x }) => x >= middle)], isDual: true },
  ];
}

function blocksOf(pages: Row[][]): Block[] {
  const leading = leadingOf(pages);
  return pages.flatMap((rows) => {
    const groups: { rows: [Row, ...Row[]]; space?: number }[] = [];
    rows.forEach((row, index) => {
      const above = rows[index - 1];
      const space = above && Math.round((row.y - above.y) / leading - 0.9);
      if (space !== undefined && space < 1) groups.at(-1)?.rows.push(row);
      else groups.push({ rows: [row], space });
    });
    return groups.flatMap((group) => blocksIn(group.rows, group.space));
  });
}

/** Where action starts: the leftmost place at which a fair share of the lines do. */
function marginOf(lines: Piece[]): number {
  const headings = lines.filter(({ text }) => hasPrefix(text) && !/^\d/.test(text));
  const starts = lines.map(({ x }) => x).sort((a, b) => a - b);
  return (
    commonest(headings.map(({ x }) => Math.round(x))) ?? starts[Math.floor(starts.length / 20)] ?? 0
  );
}

/** Not every program leaves a blank line around a speech, or under a heading. */
function splitAtIndents(block: Block, margin: number): Block[] {
  const blocks: Block[] = [];
  const isSetIn = ({ x }: Piece): boolean => x > margin + INDENT;
  block.lines.forEach((line, index) => {
    const [above, below] = [block.lines[index - 1], block.lines[index + 1]];
    const isNewCue =
      above && below && line.x > Math.max(above.x, below.x) + 2.5 * INDENT && isCue(line.text);
    const startsOwn =
      !above ||
      isSetIn(above) !== isSetIn(line) ||
      isNewCue ||
      (!isSetIn(line) && isCapitals(line.text) && hasPrefix(line.text)) ||
      (!isSetIn(line) &&
        blocks.at(-1)?.lines[0] === above &&
        isHeading(above.text) &&
        !isCapitals(line.text));
    if (startsOwn)
      blocks.push(above ? { lines: [line], isNumbered: false } : { ...block, lines: [line] });
    else blocks.at(-1)?.lines.push(line);
  });
  return blocks;
}

function isSpeech({ lines: [cue, ...words], isDual }: Block, margin: number): boolean {
  const [first] = words;
  if (!first || cue.x <= margin + INDENT) return false;
  // Centred titles are in capitals too, but each of their lines has the same middle.
  const isCentred = words.every(
    ({ x, width, text }) => isCapitals(text) && Math.abs(x + width / 2 - cue.x - cue.width / 2) < 6,
  );
  const standsOut = cue.x > first.x + INDENT / 2;
  return (
    !isCentred &&
    (standsOut || Boolean(isDual) || isCapitals(cue.text)) &&
    isCue(cue.text, { anyCase: standsOut })
  );
}

function wordsIn(lines: Piece[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (let at = 0; at < lines.length; at++) {
    const texts = lines.slice(at, at + 4).map(({ text }) => text);
    // An aside may be wrapped onto further lines.
    const end = /^[(（]/.test(texts[0] ?? '') ? texts.findIndex((text) => /[)）]/.test(text)) : -1;
    const isAside = /[)）]$/.test(texts[end] ?? '');
    const text = joinLines(texts.slice(0, isAside ? end + 1 : 1));
    paragraphs.push({ type: isAside ? 'aside' : 'line', text });
    if (isAside) at += end;
  }
  return paragraphs;
}

/** Whether a line in capitals is set as this script's sure headings are, and reads as one. */
function headingGuesser(blocks: Block[]): (block: Block, text: string) => boolean {
  const sure = blocks.filter(({ lines }) => hasPrefix(lines[0].text));
  const font = commonest(sure.map(({ lines }) => lines[0].font));
  const space = commonest(sure.flatMap((block) => block.space ?? []));
  const isNumbered = commonest(sure.map((block) => block.isNumbered));
  return (block, text) => {
    if (isNumbered || block.isNumbered) return block.isNumbered;
    const isShout =
      /[!?:…—-]$|\.\.$|: |^["“(]/.test(text) || (text.endsWith('.') && wordCount(text) < 5);
    const isSetAlike =
      (font ?? block.lines[0].font) === block.lines[0].font && (block.space ?? 9) >= (space ?? 0);
    return block.lines.length === 1 && isCapitals(text) && !isShout && isSetAlike;
  };
}

function readBlocks(blocks: Block[], margin: number): Paragraph[] {
  const looksLikeHeading = headingGuesser(blocks);
  const paragraphs: Paragraph[] = [];
  let wordsAt = NaN;
  for (const block of blocks) {
    const [first, ...rest] = block.lines;
    const text = joinLines(block.lines.map((line) => line.text));
    const last = paragraphs.at(-1);
    const isAtMargin = first.x <= margin + INDENT;
    if (readEpisodeMark(first.text) && rest.length < 2 && (isAtMargin || block.space !== 0)) {
      paragraphs.push({ type: 'episode', text: block.lines.map((line) => line.text).join(': ') });
    } else if (isSpeech(block, margin)) {
      paragraphs.push({ type: 'cue', text: first.text, isDual: block.isDual });
      for (const words of wordsIn(rest)) paragraphs.push(words);
      wordsAt = rest.at(-1)?.x ?? NaN;
    } else if (
      last?.type === 'line' &&
      block.space === undefined &&
      Math.abs(first.x - wordsAt) < 2
    ) {
      // A speech that goes on over the page.
      for (const words of wordsIn(block.lines)) paragraphs.push(words);
    } else if (isTransition(text) || (isCapitals(text) && first.x > margin + TRANSITION_INDENT))
      continue;
    else if (hasPrefix(text) || (isAtMargin && hasLabel(text)))
      paragraphs.push({ type: 'heading', text });
    else if (
      isAtMargin &&
      looksLikeHeading(block, text) &&
      !(isDirection(text) && !/POV|BACK/.test(text))
    )
      paragraphs.push({ type: 'heading', text, isGuess: !block.isNumbered });
    else if (last?.type === 'action' && block.space === undefined && !endsSentence(last.text))
      last.text = joinLines([last.text, text]);
    else paragraphs.push({ type: 'action', text });
  }
  return paragraphs;
}

/** For pages on which indents mean nothing: their text, with wrapped lines put together again. */
function unwrapped(blocks: Block[]): string {
  const edge = blocks
    .flatMap(({ lines }) => lines)
    .reduce((most, { x, width }) => Math.max(most, x + width), 0);
  return blocks
    .map(({ lines }) => {
      const paragraphs: string[][] = [];
      lines.forEach(({ text }, index) => {
        const above = lines[index - 1];
        const isFull =
          above && above.text.length > 25 && above.x + above.width > edge - 3 * above.size;
        if (isFull && !readNamedLine(text) && !isHeading(text) && !/^[△▲]/.test(text))
          paragraphs.at(-1)?.push(text);
        else paragraphs.push([text]);
      });
      return paragraphs.map(joinLines).join('\n');
    })
    .join('\n\n');
}

function isTitlePage(rows: Row[]): boolean {
  const isScript = (row: Row): boolean =>
    isHeading(textOf(row)) ||
    isTransition(textOf(row)) ||
    /\p{Ll}{2}[.!?]$|[。！？」]$/u.test(textOf(row));
  return (
    rows.length <= MAX_TITLE_ROWS &&
    rows.filter(isScript).length < 2 &&
    !rows.some((row) => hasPrefix(textOf(row)))
  );
}

/** A script whose layout says what each line is: a PDF, or text that is indented with spaces. */
export function readPages(given: Row[][]): Script {
  if (given.flat().length > MAX_LINES) throw scriptTooLong();
  const isContent = (text: string): boolean =>
    isHeading(text) ||
    (isCue(text) && !/\d/.test(text)) ||
    /[.!?。]$/.test(text.replace(/\d\.$/, ''));
  const pages = withoutRunningHeads(given, isContent).filter((rows) => rows.length > 0);
  const cover =
    pages.length > 1 && isTitlePage(pages[0] ?? []) ? (pages.shift() ?? []).map(textOf) : [];
  const episode = cover.find((text) => readEpisodeMark(text));
  const whole = blocksOf(pages);
  const margin = marginOf(whole.flatMap(({ lines }) => lines));
  const blocks = whole.flatMap((block) => splitAtIndents(block, margin));

  const speeches = blocks.filter((block) => isSpeech(block, margin)).length;
  const flush = blocks
    .filter(({ lines }) => lines[0].x <= margin + INDENT)
    .flatMap(({ lines }) => lines);
  const others = flush.filter(({ text }) => readNamedLine(text)).length;
  const script =
    speeches > others / 2
      ? { title: '', paragraphs: readBlocks(blocks, margin), warnings: [] }
      : readText(unwrapped(whole));
  if (episode) script.paragraphs.unshift({ type: 'episode', text: episode });
  return { ...script, title: cover[0] ?? script.title };
}
