import type { Size } from '../content';
import { BODY, PAGE, type Box } from './pages';

/** One shot's place on a page. */
export interface Panel {
  /** The strip that holds the shot's number and length. */
  title: Box;
  frame: Box;
  caption: Box;
  /** All that is below the title, for words that go on from the panel before. */
  body: Box;
}

export interface PanelLayout {
  page: Size;
  panels: Panel[];
}

const GUTTER = 20;
const TITLE_HEIGHT = 16;
const CAPTION_GAP = 8;
const HEADER_HEIGHT = 26;
/** The least room for words: below a frame, or beside it. */
const CAPTION = { height: 104, width: 140 };

function layoutOf(
  page: Size,
  columns: number,
  rows: number,
  ratio: number,
  beside: boolean,
): PanelLayout {
  const top = BODY.y + HEADER_HEIGHT;
  const width = (page.width - 2 * BODY.x + GUTTER) / columns - GUTTER;
  const height =
    (page.height - top - (PAGE.height - BODY.y - BODY.height) + GUTTER) / rows - GUTTER;
  const panels = Array.from({ length: columns * rows }, (_, index) => {
    const x = BODY.x + (index % columns) * (width + GUTTER);
    const y = top + Math.floor(index / columns) * (height + GUTTER);
    const body = { x, y: y + TITLE_HEIGHT, width, height: height - TITLE_HEIGHT };
    const frameWidth = beside
      ? Math.min(width - CAPTION_GAP - Math.max(CAPTION.width, width / 3), body.height * ratio)
      : Math.min(width, (body.height - CAPTION_GAP - CAPTION.height) * ratio);
    const frame = { ...body, width: frameWidth, height: frameWidth / ratio };
    const [left, down] = beside
      ? [frame.width + 1.5 * CAPTION_GAP, 0]
      : [0, frame.height + CAPTION_GAP];
    const caption = {
      x: x + left,
      y: body.y + down,
      width: width - left,
      height: body.height - down,
    };
    return { title: { x, y, width: frame.width, height: TITLE_HEIGHT }, frame, caption, body };
  });
  return { page, panels };
}

/** Of all the ways to put that many panels on A4, the one with the largest frames. */
export function choosePanelLayout(count: number, ratio: number): PanelLayout {
  const layouts = [PAGE, { width: PAGE.height, height: PAGE.width }].flatMap((page) =>
    [1, 2, 3]
      .filter((columns) => count % columns === 0)
      .flatMap((columns) =>
        [false, true].map((beside) => layoutOf(page, columns, count / columns, ratio, beside)),
      ),
  );
  const frameWidth = ({ panels }: PanelLayout): number => panels[0]!.frame.width;
  return layouts.reduce((best, layout) => (frameWidth(layout) > frameWidth(best) ? layout : best));
}
