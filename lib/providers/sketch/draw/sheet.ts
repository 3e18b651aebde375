import { distance, lighten, mix } from '../colour';
import type { Look, Mood } from '../look';
import type { Random } from '../random';
import type { Backdrop } from './backdrop';
import { AT_EASE, POSES } from './body';
import { chooseCut } from './cut';
import { drawFigure, groundLevel, type Acting } from './figure';
import { layoutFor, type Frame, type Layout } from './layouts';
import type { Expression } from './peeps';
import { trimOf } from './spacesuit';
import { box, clipped, dot, fill, group, line, oval, shade, type Point } from './svg';

export interface Sheet {
  look: Look;
  backdrop: Backdrop;
  mood: Mood;
  width: number;
  height: number;
}

const EXPRESSIONS: Record<Mood, Expression[]> = {
  friendly: ['Smile', 'Smile', 'Smile', 'Calm'],
  cheerful: ['Smile', 'Calm'],
  determined: ['Driven'],
  stern: ['Serious', 'Angry'],
  sad: ['Tired', 'Solemn'],
  sly: ['Cheeky', 'Suspicious'],
};

const STUDIES: Expression[][] = [
  ['Calm', 'EatingHappy', 'Cute'],
  ['Driven', 'Suspicious', 'Cheeky'],
  ['Explaining', 'Tired', 'Solemn'],
];

export function drawSheet({ look, backdrop, mood, width, height }: Sheet, random: Random): string {
  const layout = layoutFor(width, height);
  const cut = chooseCut(random);
  const expression = random.pick(EXPRESSIONS[mood]);
  const firstPose = POSES.indexOf(random.pick(POSES));
  const bust = (face: Expression): string =>
    drawFigure(look, { pose: AT_EASE, expression: face, cut });

  const figures = layout.figures.map((frame, index) => {
    const pose = POSES[(firstPose + index) % POSES.length]!;
    return drawStanding(look, { pose, expression, cut }, frame, backdrop, index > 0);
  });
  const studies = layout.studies.map((centre, index) =>
    drawStudy(bust(random.pick(STUDIES[index]!)), centre, layout.studyRadius, backdrop),
  );

  const scale = Math.min(width / layout.width, height / layout.height);
  const [left, top] = [(width - layout.width * scale) / 2, (height - layout.height * scale) / 2];
  return (
    fill(box(0, 0, width, height), backdrop.paper) +
    group(
      `translate(${left} ${top}) scale(${scale})`,
      drawPortrait(bust(expression), look, layout.portrait, backdrop, random),
      ...figures,
      ...studies,
      drawSwatches(look, layout.swatches, backdrop),
    )
  );
}

/** How far above the base of the neck the tallest hair or hat reaches. */
function headroom({ person, clothes }: Look): number {
  const tallHat = ['pointed', 'tophat', 'toque'].includes(clothes.hat?.kind ?? '');
  if (tallHat && !clothes.spacesuit) return 268;
  return person.hair === 'LongAfro' || person.hair === 'BunCurly' ? 240 : 220;
}

function drawStanding(
  look: Look,
  acting: Acting,
  frame: Frame,
  backdrop: Backdrop,
  mirrored: boolean,
): string {
  const ground = groundLevel(look);
  // A child is enlarged, but not so far as to fill the frame like an adult.
  const scale = frame.height / Math.max(ground + headroom(look), 800 + ground / 8);
  const [x, floor] = [frame.x + frame.width / 2, frame.y + frame.height];
  const halo = box(
    frame.x + 12,
    frame.y + frame.height * 0.13,
    frame.width - 24,
    frame.height * 0.87 + 14,
    0,
  );
  const radius = frame.width / 2 - 12;
  return (
    clipped(
      halo,
      fill(
        arch({
          x: x - radius,
          y: frame.y + frame.height * 0.13,
          width: 2 * radius,
          height: frame.height,
        }),
        backdrop.halo,
      ),
    ) +
    shade(oval(x + 4, floor - 3, 140 * scale, 11 * scale), 0.12) +
    group(
      `translate(${x} ${floor - ground * scale}) scale(${mirrored ? -scale : scale} ${scale})`,
      drawFigure(look, acting),
    )
  );
}

function arch({ x, y, width, height }: Frame): string {
  const radius = width / 2;
  const corner = 18;
  return `M${x} ${y + radius}a${radius} ${radius} 0 0 1 ${width} 0V${y + height - corner}q0 ${corner} ${-corner} ${corner}H${x + corner}q${-corner} 0 ${-corner} ${-corner}Z`;
}

function drawPortrait(
  bust: string,
  look: Look,
  frame: Frame,
  { panel }: Backdrop,
  random: Random,
): string {
  const shape = arch(frame);
  const reach = headroom(look);
  const scale = Math.min(
    frame.width / (look.clothes.spacesuit ? 290 : 250),
    frame.height / (reach + 125),
  );
  const [x, neckY] = [
    frame.x + frame.width / 2,
    frame.y + Math.max((reach + 16) * scale, frame.height - 140 * scale),
  ];
  const glow = lighten(panel, 0.26);
  const headY = neckY - 100 * scale;
  const ornament = random.pick([
    dot(x, headY, frame.width * 0.42, glow),
    [0.36, 0.47, 0.58, 0.69]
      .map((share) => line(oval(x, headY, frame.width * share), glow, 3))
      .join(''),
    fill(
      `M${frame.x} ${neckY - 20}q${frame.width * 0.3} -130 ${frame.width * 0.55} -70t${frame.width * 0.45} -70V${frame.y + frame.height}H${frame.x}Z`,
      glow,
    ),
  ]);
  return (
    fill(shape, panel) +
    clipped(shape, ornament, group(`translate(${x} ${neckY}) scale(${scale})`, bust))
  );
}

function drawStudy(bust: string, [x, y]: Point, radius: number, { halo, panel }: Backdrop): string {
  const shape = oval(x, y, radius);
  const scale = radius / 128;
  return (
    fill(shape, mix(halo, panel, 0.3)) +
    clipped(shape, group(`translate(${x} ${y + 88 * scale}) scale(${scale})`, bust))
  );
}

function drawSwatches(
  { person, clothes }: Look,
  place: Layout['swatches'],
  { halo }: Backdrop,
): string {
  const { spacesuit, outer, top, bottom, shoes, hat, neck, cape, apron } = clothes;
  const legwear = top.kind === 'dress' || top.kind === 'robe' ? null : bottom;
  const worn = spacesuit
    ? [spacesuit.colour, trimOf(spacesuit)]
    : [outer, top, legwear, cape, hat, neck, apron, shoes].flatMap((garment) =>
        garment && garment.kind !== 'barefoot' ? garment.colour : [],
      );
  const colours = [person.skin, person.hairColour, ...worn]
    .filter((colour, index, all) =>
      all.slice(0, index).every((other) => distance(colour, other) > 12),
    )
    .slice(0, 6);
  const [centreX, centreY] = place.centre;
  return colours
    .map((colour, index) => {
      const offset = (index - (colours.length - 1) / 2) * 72;
      const [x, y] = place.vertical ? [centreX, centreY + offset] : [centreX + offset, centreY];
      const chip = place.vertical
        ? box(x - 44, y - 30, 88, 60, 16)
        : box(x - 30, y - 48, 60, 96, 16);
      return line(chip, halo, 4) + fill(chip, colour);
    })
    .join('');
}
