import { box, fill, group, type Point } from './svg';

export interface Size {
  width: number;
  height: number;
}

export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where things go on a sheet of a nominal size, which is then scaled to fit the picture. */
export interface Layout {
  width: number;
  height: number;
  figures: Frame[];
  portrait: Frame;
  /** The centres of the small heads that show other expressions. */
  studies: Point[];
  studyRadius: number;
  swatches: { centre: Point; vertical: boolean };
}

const SQUARE: Layout = {
  width: 1000,
  height: 1000,
  figures: [{ x: 64, y: 72, width: 420, height: 856 }],
  portrait: { x: 516, y: 72, width: 420, height: 560 },
  studies: [
    [580, 726],
    [726, 726],
    [872, 726],
  ],
  studyRadius: 64,
  swatches: { centre: [726, 880], vertical: false },
};

const WIDE: Layout = {
  width: 1500,
  height: 1000,
  figures: [
    { x: 84, y: 72, width: 420, height: 856 },
    { x: 996, y: 72, width: 420, height: 856 },
  ],
  portrait: { x: 540, y: 72, width: 420, height: 560 },
  studies: [
    [604, 726],
    [750, 726],
    [896, 726],
  ],
  studyRadius: 64,
  swatches: { centre: [750, 880], vertical: false },
};

const PANORAMA: Layout = {
  width: 2200,
  height: 1000,
  figures: [100, 1228, 1680].map((x) => ({ x, y: 72, width: 420, height: 856 })),
  portrait: { x: 552, y: 72, width: 440, height: 724 },
  studies: [
    [1110, 300],
    [1110, 500],
    [1110, 700],
  ],
  studyRadius: 78,
  swatches: { centre: [772, 880], vertical: false },
};

const TALL: Layout = {
  width: 1000,
  height: 1500,
  figures: [{ x: 44, y: 140, width: 520, height: 1220 }],
  portrait: { x: 592, y: 140, width: 364, height: 520 },
  studies: [
    [700, 800],
    [700, 1030],
    [700, 1260],
  ],
  studyRadius: 100,
  swatches: { centre: [900, 1030], vertical: true },
};

const TOWER: Layout = {
  width: 1000,
  height: 1780,
  figures: [{ x: 90, y: 750, width: 460, height: 950 }],
  portrait: { x: 220, y: 80, width: 560, height: 620 },
  studies: [
    [700, 980],
    [700, 1240],
    [700, 1500],
  ],
  studyRadius: 104,
  swatches: { centre: [890, 1240], vertical: true },
};

/** The layout whose proportions are nearest to the picture's. */
export function layoutFor(width: number, height: number): Layout {
  const misfit = (layout: Layout): number =>
    Math.abs(Math.log((layout.width / layout.height) * (height / width)));
  return [SQUARE, WIDE, PANORAMA, TALL, TOWER].reduce((best, next) =>
    misfit(next) < misfit(best) ? next : best,
  );
}

/** Centres content of a nominal size on the picture, as large as fits. */
export function onPaper(picture: Size, nominal: Size, paper: string, ...content: string[]): string {
  const scale = fit(picture, nominal);
  const left = (picture.width - nominal.width * scale) / 2;
  const top = (picture.height - nominal.height * scale) / 2;
  return (
    fill(box(0, 0, picture.width, picture.height), paper) +
    group(`translate(${left} ${top}) scale(${scale})`, ...content)
  );
}

function fit(picture: Size, nominal: Size): number {
  return Math.min(picture.width / nominal.width, picture.height / nominal.height);
}

/** Sets equal cells in the full rows that show them largest. */
export function inGrid(picture: Size, cell: Size, paper: string, cells: string[]): string {
  const margin = 50;
  const { columns, ...nominal } = cells
    .map((_, index) => index + 1)
    .filter((count) => cells.length % count === 0)
    .map((count) => ({
      columns: count,
      width: count * cell.width + 2 * margin,
      height: (cells.length / count) * cell.height + 2 * margin,
    }))
    .reduce((best, next) => (fit(picture, next) > fit(picture, best) ? next : best));
  const placed = cells.map((content, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return group(
      `translate(${margin + column * cell.width} ${margin + row * cell.height})`,
      content,
    );
  });
  return onPaper(picture, nominal, paper, ...placed);
}
