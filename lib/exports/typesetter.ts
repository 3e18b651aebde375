import { readFileSync } from 'node:fs';
import { create, type Font } from 'fontkit';
import { BOLD_FONTS, EMOJI_FONT, REGULAR_FONTS } from './fonts';

export interface Style {
  size: number;
  bold?: boolean;
  colour: string;
}

/** A stretch of a line in one font. */
export interface Span {
  font: string;
  text: string;
  width: number;
}

const PLACEHOLDER = '□';
const LETTERS_IN_A_WARNING = 200;
/** A place where a line may end follows each of these: an ideograph with its punctuation, or a word. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][、。，．！？：；」』）ー]* *|[^ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+ *| +/gu;
/** An emoji may be several code points, which only together make its picture. */
const LETTER =
  /(\p{RI}{2}|[\d#*]\ufe0f?\u20e3|(?=\p{Emoji_Presentation}|.[\ufe0f\p{EMod}])\p{ExtPict}[\ufe0f\p{EMod}]?(?:\u200d\p{ExtPict}[\ufe0f\p{EMod}]?){0,4})|./gsu;
const INVISIBLE = /^\p{Default_Ignorable_Code_Point}$/u;

export function widthOf(line: Span[]): number {
  return line.reduce((sum, { width }) => sum + width, 0);
}

/** Breaks text into lines itself, because pdfkit has no font fallback and prints boxes without a word. */
export class Typesetter {
  /** The letters that no font has. */
  readonly missing = new Set<string>();
  readonly #fonts = new Map<string, Font>();
  /** At size 1. Shaping is slow, and words repeat. */
  readonly #words = new Map<string, Span[]>();

  /** Every letter of the text is in one of the lines. `lead` goes before it, in bold. */
  wrap(text: string, style: Style, width: number, lead = ''): Span[][] {
    const paragraphs = text.trim().split(/\r\n?|\n/);
    return paragraphs.flatMap((paragraph, index) => {
      const lines: Span[][] = [[]];
      const pieces = [
        ...this.#pieces(index === 0 ? lead : '', { ...style, bold: true }, width),
        ...this.#pieces(paragraph, style, width),
      ];
      let used = 0;
      for (const piece of pieces) {
        if (used > 0 && used + widthOf(piece) > width) {
          lines.push([]);
          used = 0;
        }
        lines.at(-1)!.push(...piece);
        used += widthOf(piece);
      }
      return lines.map(joined);
    });
  }

  /** The line as SVG shapes, which look the same whatever fonts the machine has. */
  outline(line: Span[], { size }: Style, x: number, baseline: number): string {
    let left = x;
    const shapes = line.flatMap(({ font, text }) => {
      const scale = size / this.#font(font).unitsPerEm;
      const { glyphs, positions } = this.#font(font).layout(text);
      return glyphs.map(({ path }, index) => {
        const { xAdvance, xOffset, yOffset } = positions[index]!;
        const [atX, atY] = [left + xOffset * scale, baseline - yOffset * scale];
        left += xAdvance * scale;
        return path.transform(scale, 0, 0, -scale, atX, atY).toSVG();
      });
    });
    return shapes.join('');
  }

  /** The missing letters, for a warning. */
  namedMissing(): string {
    const more = this.missing.size - LETTERS_IN_A_WARNING;
    const named = [...this.missing].slice(0, LETTERS_IN_A_WARNING).join(' ');
    return more > 0 ? `${named} and ${more} more` : named;
  }

  /** Words, and the letters of a word that is longer than a line. */
  #pieces(text: string, style: Style, width: number): Span[][] {
    const plain = text.normalize('NFC').replace(/[\p{Cc}\s]+/gu, ' ');
    return (plain.match(PIECE) ?? []).flatMap((word) => {
      const spans = this.#spans(word, style);
      if (widthOf(spans) <= width) return [spans];
      return word.match(LETTER)!.map((letter) => this.#spans(letter, style));
    });
  }

  #spans(word: string, { bold, size }: Style): Span[] {
    const key = `${bold ? 'b' : 'r'}${word}`;
    if (!this.#words.has(key)) this.#words.set(key, this.#shape(word, bold));
    return this.#words.get(key)!.map((span) => ({ ...span, width: span.width * size }));
  }

  #shape(word: string, bold = false): Span[] {
    const fonts = bold ? BOLD_FONTS : REGULAR_FONTS;
    const letters = [...word.matchAll(LETTER)].flatMap(([letter, emoji]) => {
      if (INVISIBLE.test(letter)) return [];
      const font = (emoji ? [EMOJI_FONT, ...fonts] : fonts).find((one) => this.#has(one, letter));
      if (font) return { font, text: letter.replaceAll('\ufe0f', ''), width: 0 };
      this.missing.add(letter);
      return {
        font: fonts.find((one) => this.#has(one, PLACEHOLDER))!,
        text: PLACEHOLDER,
        width: 0,
      };
    });
    return joined(letters).map(({ font, text }) => ({
      font,
      text,
      width: this.#font(font).layout(text).advanceWidth / this.#font(font).unitsPerEm,
    }));
  }

  #has(font: string, letter: string): boolean {
    return [...letter.replaceAll('\ufe0f', '')].every((part) =>
      this.#font(font).hasGlyphForCodePoint(part.codePointAt(0)!),
    );
  }

  /** Opened on first need: most series never use the large ones. */
  #font(path: string): Font {
    if (!this.#fonts.has(path)) this.#fonts.set(path, create(readFileSync(path)) as Font);
    return this.#fonts.get(path)!;
  }
}

function joined(spans: Span[]): Span[] {
  const all: Span[] = [];
  for (const span of spans) {
    const last = all.at(-1);
    if (last?.font !== span.font) all.push({ ...span });
    else Object.assign(last, { text: last.text + span.text, width: last.width + span.width });
  }
  return all;
}
