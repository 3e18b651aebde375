import type { SourceFile } from '../content';
import type { Span, Style, Typesetter } from '../text/typesetter';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A4 on its side, in points. */
export const PAGE = { width: 842, height: 595 };
export const BODY: Box = { x: 48, y: 48, width: 746, height: 486 };
export const BOTTOM = BODY.y + BODY.height;
export const GAP = 14;

const INK = '#171717';
const MUTED = '#616161';
export const STYLES = {
  title: { size: 24, bold: true, colour: INK },
  heading: { size: 12, bold: true, colour: INK },
  label: { size: 8.5, bold: true, colour: '#4338ca' },
  body: { size: 10, colour: '#2b2b2b' },
  name: { size: 9.5, bold: true, colour: INK },
  note: { size: 8.5, colour: MUTED },
} satisfies Record<string, Style>;

/** A line of text, a picture or a link, at its place on a page. */
export type Mark =
  | { line: Span[]; style: Style; x: number; y: number }
  | { picture: SourceFile | undefined; label: string; box: Box; titleCard?: string }
  | { linkTo: string; box: Box };

export interface Page {
  marks: Mark[];
  /** A cover has no footer. */
  isCover?: boolean;
  /** Default: `PAGE`. */
  size?: typeof PAGE;
  /** Lists the page in the reader's outline, and lets others link to it. */
  bookmark?: { id: string; title: string };
}

export interface Card {
  picture: SourceFile | undefined;
  /** Names the picture in a warning. */
  label: string;
  name: string;
  note?: string;
  linkTo?: string;
}

export function leadingOf({ size }: Style): number {
  return size * (size > 16 ? 1.2 : 1.5);
}

/** Lays pages out as lists of what to draw where. No picture is read until they are printed. */
export class Pages {
  readonly list: Page[] = [];
  /** Where the next thing goes on the last page. */
  y = BODY.y;

  constructor(
    readonly type: Typesetter,
    readonly size = PAGE,
  ) {}

  add(bookmark?: Page['bookmark']): void {
    this.list.push({ marks: [], size: this.size, bookmark });
    this.y = BODY.y;
  }

  mark(mark: Mark): void {
    this.list.at(-1)!.marks.push(mark);
  }

  /** For text that is known to fit. Returns where it ends. */
  write(text: string, style: Style, { x, y, width }: Omit<Box, 'height'>): number {
    const lines = text ? this.type.wrap(text, style, width) : [];
    lines.forEach((line, index) => this.mark({ line, style, x, y: y + index * leadingOf(style) }));
    return y + lines.length * leadingOf(style);
  }

  heightOf(text: string, style: Style, width: number): number {
    return text ? this.type.wrap(text, style, width).length * leadingOf(style) : 0;
  }

  /** A heading and rows of captioned pictures, over as many pages as they need. */
  grid(heading: string, cards: Card[], columns: number, ratio: number): void {
    const width = (BODY.width - GAP * (columns - 1)) / columns;
    const height = width / ratio;
    for (let first = 0; first < cards.length; first += columns) {
      const row = cards.slice(first, first + columns);
      const rowHeight =
        height +
        6 +
        Math.max(
          ...row.map(
            ({ name, note = '' }) =>
              this.heightOf(name, STYLES.name, width) + this.heightOf(note, STYLES.note, width),
          ),
        );
      const headed = first === 0 ? this.heightOf(heading, STYLES.heading, BODY.width) + 6 : 0;
      if (this.y + headed + rowHeight > BOTTOM) this.add();
      if (first === 0 || this.y === BODY.y)
        this.y = this.write(heading, STYLES.heading, { ...BODY, y: this.y }) + 6;
      row.forEach(({ picture, label, name, note = '', linkTo }, index) => {
        const box = { x: BODY.x + index * (width + GAP), y: this.y, width, height };
        this.mark({ picture, label, box });
        if (linkTo) this.mark({ linkTo, box: { ...box, height: rowHeight } });
        const y = this.write(name, STYLES.name, { ...box, y: box.y + height + 6 });
        this.write(note, STYLES.note, { ...box, y });
      });
      this.y += rowHeight + GAP;
    }
  }
}
