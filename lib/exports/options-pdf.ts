import { readOptions, starredOf, titleOf } from '@/lib/generation/candidates/shortlist';
import type { Queries } from '@/lib/platform/database/connection';
import type { Flow } from '@/lib/series/flow.contract';
import { nothingToExport, type Draft } from './draft';
import { BODY, Pages, STYLES, type Page } from './pdf/pages';
import { printPdf } from './pdf/print';
import type { Typesetter } from './typesetter';

export async function draftOptions(db: Queries, flow: Flow): Promise<Draft> {
  const all = await readOptions(db, flow);
  const starred = starredOf(all);
  const shortlist = starred.length > 0 ? starred : all;
  if (shortlist.length === 0) throw nothingToExport('candidates');

  async function layOut(type: Typesetter): Promise<Page[]> {
    const pages = new Pages(type);
    pages.add();
    const y = pages.write(flow.name, STYLES.title, {
      ...BODY,
      y: pages.write('OPTIONS', STYLES.label, BODY) + 4,
    });
    pages.y =
      pages.write('Answer with a name and an option number.', STYLES.note, { ...BODY, y: y + 2 }) +
      16;
    for (const { look, options } of shortlist) {
      const title = titleOf(look.subject);
      const cards = options.map(({ number, asset }) => ({
        picture: asset,
        label: `${title}, option ${number}`,
        name: `Option ${number}`,
      }));
      const { width, height } = options[0]!.asset;
      const ratio = Math.min(Math.max(width / height, 3 / 4), 16 / 9);
      pages.grid(title, cards, ratio > 1.2 ? 3 : 4, ratio);
    }
    return pages.list;
  }

  return {
    suffix: 'options.pdf',
    mimeType: 'application/pdf',
    pictures: shortlist.flatMap(({ options }) => options.map(({ asset }) => asset)),
    write: (out, run) => printPdf(`${flow.name} · Options`, layOut, out, run),
  };
}
