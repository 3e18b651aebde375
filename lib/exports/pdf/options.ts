import type { Writable } from 'node:stream';
import type { ContentOf } from '../content';
import type { Typesetter } from '../text/typesetter';
import type { WriteContext } from '../write/write-context';
import { BODY, Pages, STYLES, type Page } from './pages';
import { printPdf } from './print';

type Options = ContentOf<'options_pdf'>;

export function writeOptions(
  options: Options,
  out: Writable,
  context: WriteContext,
): Promise<void> {
  const title = `${options.seriesName} · Options`;
  return printPdf(title, async (type) => layOut(options, type), out, context);
}

function layOut({ seriesName, groups }: Options, type: Typesetter): Page[] {
  const pages = new Pages(type);
  pages.add();
  const y = pages.write(seriesName, STYLES.title, {
    ...BODY,
    y: pages.write('OPTIONS', STYLES.label, BODY) + 4,
  });
  pages.y =
    pages.write('Answer with a name and an option number.', STYLES.note, { ...BODY, y: y + 2 }) +
    16;
  for (const { title, options } of groups) {
    const cards = options.map(({ number, file }) => ({
      picture: file,
      label: `${title}, option ${number}`,
      name: `Option ${number}`,
    }));
    const { width, height } = options[0]!.file;
    const ratio = Math.min(Math.max(width / height, 3 / 4), 16 / 9);
    pages.grid(title, cards, ratio > 1.2 ? 3 : 4, ratio);
  }
  return pages.list;
}
