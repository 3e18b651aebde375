import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { create, type Font } from 'fontkit';

export interface Style {
  size: number;
  bold?: boolean;
  colour: string;
}

/** A stretch of a line in one font. */
export interface Span {
  font: string;
  text: string;
}

const { resolve } = createRequire(import.meta.url);
const geist = (weight: string): string =>
  join(dirname(resolve('geist/font')), 'fonts', 'geist-sans', `Geist-${weight}.ttf`);
const noto = (weight: string): string =>
  resolve(`@expo-google-fonts/noto-sans-sc/${weight}/NotoSansSC_${weight}.ttf`);

/** Geist has Latin and Cyrillic; Noto adds Chinese, Japanese and unaccented Greek. */
const FILES = {
  regular: () => [geist('Regular'), noto('400Regular')],
  bold: () => [geist('SemiBold'), noto('700Bold')],
};

const PLACEHOLDER = '□';
/** A place where a line may end follows each of these: an ideograph with its punctuation, or a word. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][、。，．！？：；」』）ー]* *|[^ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+ *| +/gu;

/** Breaks text into lines itself, because pdfkit has no font fallback and prints boxes without a word. */
export class Typesetter {
  /** The letters that no font has. */
  readonly missing = new Set<string>();

  private constructor(
    private readonly doc: PDFKit.PDFDocument,
    private readonly fonts: Record<keyof typeof FILES, { path: string; font: Font }[]>,
  ) {}

  static async open(doc: PDFKit.PDFDocument): Promise<Typesetter> {
    const load = (paths: string[]) =>
      Promise.all(
        paths.map(async (path) => {
          const bytes = await readFile(path);
          doc.registerFont(path, bytes);
          return { path, font: create(bytes) as Font };
        }),
      );
    return new Typesetter(doc, {
      regular: await load(FILES.regular()),
      bold: await load(FILES.bold()),
    });
  }

  /** Every letter of the text is in one of the lines. */
  wrap(text: string, style: Style, width: number): Span[][] {
    const visible = text
      .normalize('NFC')
      .replace(/\r\n?/g, '\n')
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '');
    return visible
      .trim()
      .split('\n')
      .flatMap((paragraph) => {
        const lines = [''];
        let used = 0;
        for (const [word] of paragraph.replace(/[\p{Cc}\s]+/gu, ' ').matchAll(PIECE)) {
          for (const piece of this.#width(word, style) > width ? [...word] : [word]) {
            const needed = this.#width(piece, style);
            if (used > 0 && used + needed > width) {
              lines.push('');
              used = 0;
            }
            lines[lines.length - 1] += piece;
            used += needed;
          }
        }
        return lines.map((line) => this.#spans(line, style));
      });
  }

  draw(line: Span[], { size, colour }: Style, x: number, baseline: number): void {
    let left = x;
    for (const { font, text } of line) {
      this.doc.font(font).fontSize(size).fillColor(colour);
      this.doc.text(text, left, baseline, { lineBreak: false, baseline: 'alphabetic' });
      left += this.doc.widthOfString(text);
    }
  }

  #width(text: string, style: Style): number {
    return this.#spans(text, style).reduce(
      (sum, span) => sum + this.doc.font(span.font).fontSize(style.size).widthOfString(span.text),
      0,
    );
  }

  #spans(text: string, { bold }: Style): Span[] {
    const fonts = this.fonts[bold ? 'bold' : 'regular'];
    const spans: Span[] = [];
    for (const letter of text) {
      const found = fonts.find(({ font }) => font.hasGlyphForCodePoint(letter.codePointAt(0)!));
      if (!found) this.missing.add(letter);
      const { path } = found ?? fonts.at(-1)!;
      if (spans.at(-1)?.font !== path) spans.push({ font: path, text: '' });
      spans.at(-1)!.text += found ? letter : PLACEHOLDER;
    }
    return spans;
  }
}
