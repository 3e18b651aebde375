import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import PDFDocument from 'pdfkit';
import sharp from 'sharp';
import type { Asset } from '@/prisma/client/client';
import { readOrWarn, warnOfDamage, type Run } from '../draft';
import { BODY, PAGE, STYLES, type Box, type Mark, type Page } from './pages';
import { Typesetter } from './typesetter';

/** 180 to the inch: sharp in print, and small enough to mail. */
const PIXELS_PER_POINT = 2.5;
const WELL = '#f4f4f4';
const LETTERS_IN_A_WARNING = 200;

/** Prints one page at a time, and holds one picture at a time. */
export async function printPdf(
  title: string,
  layOut: (type: Typesetter) => Promise<Page[]>,
  out: Writable,
  run: Run,
): Promise<void> {
  const doc = new PDFDocument({
    size: [PAGE.width, PAGE.height],
    margin: 0,
    autoFirstPage: false,
    displayTitle: true,
    info: { Title: title, Creator: 'Flow Studio' },
  });
  doc.pipe(out);
  const type = await Typesetter.open(doc);
  const pages = await layOut(type);
  const footer = type.wrap(title, { ...STYLES.note, size: 7.5 }, BODY.width - 60);

  for (const [index, { marks, bookmark }] of pages.entries()) {
    doc.addPage();
    if (bookmark) {
      doc.outline.addItem(bookmark.title);
      doc.addNamedDestination(bookmark.id);
    }
    for (const mark of marks) await printMark(doc, type, mark, run);
    if (index > 0) {
      footer.forEach((line, row) =>
        type.draw(line, { ...STYLES.note, size: 7.5 }, BODY.x, 562 + row * 10),
      );
      type.draw(
        type.wrap(String(index + 1), STYLES.note, 40)[0]!,
        STYLES.note,
        BODY.x + BODY.width - 5 * String(index + 1).length,
        562,
      );
    }
    await (out.writableNeedDrain
      ? once(out, 'drain', { signal: run.signal })
      : setImmediate(undefined, { signal: run.signal }));
  }
  if (type.missing.size > 0) run.warnings.add(missingLetters([...type.missing]));
  doc.end();
}

function missingLetters(letters: string[]): string {
  const more = letters.length - LETTERS_IN_A_WARNING;
  const named =
    letters.slice(0, LETTERS_IN_A_WARNING).join(' ') + (more > 0 ? ` and ${more} more` : '');
  return `The PDF's fonts cannot draw these characters, which show as □: ${named}`;
}

async function printMark(
  doc: PDFKit.PDFDocument,
  type: Typesetter,
  mark: Mark,
  run: Run,
): Promise<void> {
  if ('line' in mark) return type.draw(mark.line, mark.style, mark.x, mark.y + mark.style.size);
  const { x, y, width, height } = mark.box;
  if ('linkTo' in mark) return void doc.goTo(x, y, width, height, mark.linkTo);

  const jpeg = mark.picture && (await asJpeg(run, mark.picture, mark.label, mark.box));
  doc.save().roundedRect(x, y, width, height, 5).clip().rect(x, y, width, height).fill(WELL);
  if (jpeg) doc.image(jpeg, x, y, { fit: [width, height], align: 'center', valign: 'center' });
  doc.restore();
  if (jpeg) return;
  const [line] = type.wrap(mark.picture ? 'Damaged picture' : 'No picture yet', STYLES.note, width);
  type.draw(line!, STYLES.note, x + width / 2 - (mark.picture ? 34 : 28), y + height / 2 + 3);
}

/** pdfkit takes no WebP, and embeds a JPEG without decoding it. */
async function asJpeg(run: Run, asset: Asset, label: string, box: Box): Promise<Buffer | null> {
  const bytes = await readOrWarn(run, asset, label);
  if (!bytes) return null;
  return sharp(bytes, { failOn: 'error' })
    .autoOrient()
    .resize(Math.ceil(box.width * PIXELS_PER_POINT), Math.ceil(box.height * PIXELS_PER_POINT), {
      fit: 'inside',
      withoutEnlargement: true,
    })
    .flatten({ background: WELL })
    .jpeg({ quality: 86, chromaSubsampling: '4:4:4' })
    .toBuffer()
    .catch(() => warnOfDamage(run, asset, label));
}
