import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { titleOf } from '@/lib/generation/candidates/shortlist';
import { designsOf, looksOf, type Design, type Look } from '@/lib/rules/looks';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import type { ContentOf } from '../content';
import type { Typesetter } from '../text/typesetter';
import type { WriteContext } from '../write/write-context';
import { addDesignPage, fitPicture, type DesignPage } from './design-page';
import { BODY, PAGE, Pages, STYLES, type Page } from './pages';
import { printPdf } from './print';

type Bible = ContentOf<'bible_pdf'>;

const SECTIONS = [
  { heading: 'Characters', kinds: ['character'], ratio: 1 },
  { heading: 'Places, props and style', kinds: ['location', 'prop', 'style'], ratio: 3 / 2 },
];
const VIEW_CAPTIONS = { turnaround: 'Turnaround', expressions: 'Expressions' };

export function writeBible(bible: Bible, out: Writable, context: WriteContext): Promise<void> {
  const title = `${bible.flow.name} · Cast bible`;
  return printPdf(title, (type) => layOut(bible, type, context.signal), out, context);
}

async function layOut(bible: Bible, type: Typesetter, signal: AbortSignal): Promise<Page[]> {
  const { flow, pictures } = bible;
  const all = designsOf(flow).filter(
    (one) => one.kind !== 'style' || one.visualDescription || one.referenceImageUri,
  );
  const sections = SECTIONS.map(({ kinds, ...section }) => ({
    ...section,
    designs: kinds.flatMap((kind) => all.filter((design) => design.kind === kind)),
  }));
  const ordered = sections.flatMap(({ designs }) => designs);

  const body = new Pages(type);
  const firstPages = new Map<string, number>();
  for (const design of ordered) {
    firstPages.set(design.id, body.list.length);
    for (const designPage of designPagesOf(bible, design)) addDesignPage(body, designPage);
    // Lets a cancellation through.
    await setImmediate(undefined, { signal });
  }

  const frontMatter = (pagesBefore: number): Page[] => {
    const pages = new Pages(type);
    addCover(pages, bible, ordered);
    if (ordered.length === 0) return pages.list;
    pages.add({ id: 'contents', title: 'Contents' });
    pages.y = pages.write('Contents', STYLES.title, BODY) + 14;
    for (const { heading, designs, ratio } of sections) {
      const cards = designs.map(({ id, name, referenceImageUri }) => ({
        picture: pictures[referenceImageUri],
        label: name,
        name,
        note: `Page ${pagesBefore + firstPages.get(id)! + 1}`,
        linkTo: id,
      }));
      pages.grid(heading, cards, 5, ratio);
    }
    return pages.list;
  };
  // The contents are laid out twice, since their own length moves every page that they name.
  return [...frontMatter(frontMatter(0).length), ...body.list];
}

function addCover(pages: Pages, { flow, pictures, date }: Bible, designs: Design[]): void {
  pages.add();
  pages.list[0]!.isCover = true;
  const shown = designs.find(({ referenceImageUri }) => referenceImageUri);
  const picture = shown && pictures[shown.referenceImageUri];
  const width = picture ? 280 : BODY.width;
  if (picture) {
    const box = fitPicture(picture, { x: 354, y: 0, width: 440, height: BODY.height });
    pages.mark({
      picture,
      label: shown.name,
      box: { ...box, x: 794 - box.width, y: (PAGE.height - box.height) / 2 },
    });
  }
  const title = { ...STYLES.title, size: flow.name.length > 40 ? 18 : 36 };
  const top = (PAGE.height - pages.heightOf(flow.name, title, width)) / 2 - 36;
  const at = (y: number) => ({ x: BODY.x, y, width });
  const y = pages.write(flow.name, title, at(pages.write('CAST BIBLE', STYLES.label, at(top)) + 8));
  const day = new Date(date).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  pages.write(`Version ${flow.version} · ${day}`, { ...STYLES.note, size: 10 }, at(y + 14));
}

/** A page for the design, and one for each outfit that has a picture. The other outfits are listed. */
function designPagesOf({ flow, pictures }: Bible, design: Design): DesignPage[] {
  const looks = looksOf(flow, design);
  const figureOf = ({ keptUri, subject }: Look) => ({
    picture: pictures[keptUri],
    label: titleOf(subject),
    caption: subject.view && VIEW_CAPTIONS[subject.view],
  });
  const viewsOf = ({ subject }: Look): Look[] =>
    looks.filter((one) => one.subject.view && one.subject.outfit === subject.outfit && one.keptUri);
  const designPage = (look: Look, texts: DesignPage['texts']): DesignPage => ({
    bookmark: {
      id: look.variant === EVERYDAY ? design.id : `${design.id}/${look.variant}`,
      title: titleOf(look.subject),
    },
    texts,
    main: figureOf(look),
    views: viewsOf(look).map(figureOf),
  });
  const outfitName = ({ subject }: Look): string =>
    subject.outfit === SPACESUIT ? 'Spacesuit' : subject.outfit!;

  const outfits = looks.slice(1).filter(({ subject }) => !subject.view);
  const drawn = outfits.filter((look) => look.keptUri || viewsOf(look).length > 0);
  const listed = outfits.filter(
    (look) =>
      !drawn.includes(look) && design.outfits?.some(({ name }) => name === look.subject.outfit),
  );
  return [
    designPage(looks[0], [
      {
        text: `${design.kind}${design.locked ? ' · approved' : ''}`.toUpperCase(),
        style: STYLES.label,
      },
      { text: design.name, style: STYLES.title, spaceBefore: 4 },
      {
        text: design.aliases.length > 0 ? `Also ${design.aliases.join(', ')}` : '',
        style: STYLES.note,
        spaceBefore: 4,
      },
      { text: design.visualDescription, style: STYLES.body, spaceBefore: 14 },
      ...listed.flatMap((look) => [
        { text: `Outfit: ${outfitName(look)}`, style: STYLES.name, spaceBefore: 14 },
        { text: look.outfitDescription, style: STYLES.body },
      ]),
    ]),
    ...drawn.map((look) =>
      designPage(look, [
        { text: 'OUTFIT', style: STYLES.label },
        { text: design.name, style: STYLES.title, spaceBefore: 4 },
        { text: outfitName(look), style: STYLES.heading, spaceBefore: 4 },
        { text: look.outfitDescription, style: STYLES.body, spaceBefore: 10 },
      ]),
    ),
  ];
}
