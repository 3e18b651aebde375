import type { SourceFile } from '../content';
import type { Style } from '../text/typesetter';
import { BODY, BOTTOM, GAP, leadingOf, STYLES, type Box, type Page, type Pages } from './pages';

export interface Figure {
  picture: SourceFile | undefined;
  label: string;
  caption?: string;
}

export interface DesignPage {
  bookmark: NonNullable<Page['bookmark']>;
  texts: { text: string; style: Style; spaceBefore?: number }[];
  main: Figure;
  /** At most two, side by side under the main one. */
  views: Figure[];
}

const COLUMNS = 3;
const COLUMN_GAP = 28;
const COLUMN_WIDTH = (BODY.width - COLUMN_GAP * (COLUMNS - 1)) / COLUMNS;
const CAPTION_HEIGHT = 18;

/** The largest box of the picture's aspect ratio that fits into the top left of `room`. */
export function fitPicture(picture: SourceFile | undefined, room: Box): Box {
  const ratio = picture ? picture.width / picture.height : 16 / 9;
  const width = Math.min(room.width, room.height * ratio);
  // A very narrow or flat picture gets a box that can still hold the placeholder's words.
  return { ...room, width: Math.max(width, 90), height: Math.max(width / ratio, 40) };
}

/** Words on the left and pictures on the right. Words that do not fit go on in columns on the next page. */
export function addDesignPage(pages: Pages, { bookmark, texts, main, views }: DesignPage): void {
  pages.add(bookmark);
  const x = BODY.x + COLUMN_WIDTH + COLUMN_GAP;
  const width = BODY.width - COLUMN_WIDTH - COLUMN_GAP;
  const viewWidth = (width - GAP) / 2;
  const viewHeight = viewWidth / 1.5;
  const height = BODY.height - (views.length > 0 ? viewHeight + CAPTION_HEIGHT + GAP : 0);
  const box = fitPicture(main.picture, { x, y: BODY.y, width, height });
  pages.mark({ ...main, box });
  views.forEach((view, index) => {
    const room = {
      x: x + index * (viewWidth + GAP),
      y: box.y + box.height + GAP,
      width: viewWidth,
      height: viewHeight,
    };
    pages.mark({ ...view, box: fitPicture(view.picture, room) });
    pages.write(view.caption ?? '', STYLES.note, { ...room, y: room.y + viewHeight + 5 });
  });

  let [column, top, y] = [0, BODY.y, BODY.y];
  let isContinued = false;
  for (const { text, style, spaceBefore = 0 } of texts.filter(({ text }) => text.trim())) {
    y += spaceBefore;
    for (const line of pages.type.wrap(text, style, COLUMN_WIDTH)) {
      if (y + leadingOf(style) > BOTTOM) {
        column = isContinued ? (column + 1) % COLUMNS : 0;
        isContinued = true;
        if (column === 0) {
          pages.add();
          top = pages.write(`${bookmark.title}, continued`, STYLES.label, BODY) + 10;
        }
        y = top;
      }
      pages.mark({ line, style, x: BODY.x + column * (COLUMN_WIDTH + COLUMN_GAP), y });
      y += leadingOf(style);
    }
  }
}
