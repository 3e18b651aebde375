import { darken, lighten } from '../colour';
import type { Scene } from '../look';
import type { RandomStreams } from '../random';
import type { Palette } from '../subject';
import { cloth } from './fabric';
import { drawLandscape } from './landscape';
import { onPaper, type Size } from './layouts';
import { drawProp } from './prop-sheet';
import { inksFor } from './shapes';
import { box, clipped, dot, fill, group, line } from './svg';

const MARGIN = 56;
const GAP = 28;
/** The least that the shorter side of a board measures, inside its margins. */
const SHORT_SIDE = 700;

/** A vignette in the palette, beside or above its swatches, some patterns and two objects. */
export function drawBoard(
  palette: Palette,
  scene: Scene,
  size: Size,
  streams: RandomStreams,
): string {
  const ratio = size.width / size.height;
  const isWide = ratio >= 1;
  const short = SHORT_SIDE + 2 * MARGIN;
  const long = Math.min(2200, Math.max(short * 1.4, short * (isWide ? ratio : 1 / ratio)));
  const sheet = isWide
    ? { width: long, height: Math.max(short, long / ratio) }
    : { width: Math.max(short, long * ratio), height: long };
  const inner = { width: sheet.width - 2 * MARGIN, height: sheet.height - 2 * MARGIN };
  const share = streams.layout.between(0.38, 0.52);
  const samples = isWide
    ? { ...inner, width: inner.width * share }
    : { ...inner, height: inner.height * share };
  const view = isWide
    ? { ...inner, width: inner.width - samples.width - GAP }
    : { ...inner, height: inner.height - samples.height - GAP };
  return onPaper(
    size,
    sheet,
    palette.paper,
    group(
      `translate(${MARGIN} ${MARGIN})`,
      clipped(
        box(0, 0, view.width, view.height, 28),
        drawLandscape(scene, view, streams, { palette, strength: 0.9 }),
      ),
      group(
        isWide ? `translate(${view.width + GAP} 0)` : `translate(0 ${view.height + GAP})`,
        drawSamples(palette, samples, streams),
      ),
    ),
  );
}

function drawSamples(
  { colours }: Palette,
  { width, height }: Size,
  { detail }: RandomStreams,
): string {
  const [dark, middle, accent, light, pale] = colours;
  const [chipHeight, rowHeight] = [height * 0.42, (height * 0.58 - 2 * GAP) / 2];
  const chipWidth = (width - 4 * 12) / 5;
  const chips = colours.map((colour, index) => {
    const x = index * (chipWidth + 12);
    const tones = [darken(colour, 0.25), lighten(colour, 0.3), lighten(colour, 0.6)].map(
      (tone, step) => fill(box(x, chipHeight * (0.61 + step * 0.13), chipWidth, chipHeight), tone),
    );
    return clipped(
      box(x, 0, chipWidth, chipHeight, 18),
      fill(box(x, 0, chipWidth, chipHeight), colour),
      ...tones,
    );
  });

  const tileWidth = (width - 2 * GAP) / 3;
  const tile = box(0, 0, tileWidth, rowHeight, 18);
  const inks = {
    ...inksFor({ main: middle, accent }),
    leaf: dark,
    gold: light,
    glow: pale,
    glass: pale,
  };
  const object = (kinds: Parameters<typeof drawProp>[0][], ground: string): string => {
    const scale = Math.min(tileWidth, rowHeight) / 260;
    return (
      fill(tile, ground) +
      group(
        `translate(${tileWidth / 2} ${rowHeight / 2 + 96 * scale}) scale(${scale})`,
        drawProp(detail.pick(kinds), inks),
      )
    );
  };
  const waves = [pale, light, accent].map((colour, index) =>
    line(
      `M-20 ${rowHeight * (0.28 + index * 0.22)}q30-30 60 0${'t60 0'.repeat(8)}`,
      colour,
      14 - index * 4,
    ),
  );
  const rings = [middle, accent, light, pale].map((colour, index) =>
    dot(tileWidth / 2, rowHeight, rowHeight * (0.84 - index * 0.19), colour),
  );
  const tiles = [
    object(['plant', 'teapot', 'lantern'], light),
    cloth(tile, {
      colour: accent,
      accent: pale,
      pattern: detail.pick(['dots', 'stripes'] as const),
    }),
    fill(tile, dark) + clipped(tile, ...waves),
    fill(tile, dark) + clipped(tile, ...rings),
    cloth(tile, { colour: pale, accent: middle, pattern: 'checks' }),
    object(['book', 'bottle', 'clock', 'umbrella'], lighten(accent, 0.55)),
  ].map((content, index) =>
    group(
      `translate(${(index % 3) * (tileWidth + GAP)} ${chipHeight + GAP + Math.floor(index / 3) * (rowHeight + GAP)})`,
      content,
    ),
  );
  return [...chips, ...tiles].join('');
}
