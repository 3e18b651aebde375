import { lighten, mix } from '../colour';
import type { Look, Mood } from '../look';
import type { RandomStreams, Random } from '../random';
import type { Backdrop } from '../subject';
import { AT_EASE, POSES } from './body';
import { drawFigure, groundLevel, type Acting } from './figure';
import { layoutFor, onPaper, type Frame } from './layouts';
import type { Expression } from './peeps';
import { clipped, dot, fill, group, line, oval, shade, type Point } from './svg';
import { coloursOf, drawSwatches } from './swatches';

export interface Sheet {
  look: Look;
  backdrop: Backdrop;
  mood: Mood;
  width: number;
  height: number;
}

interface Panel extends Frame {
  /** The radius of the top corners as a share of the width. A half makes an arch. */
  roundness: number;
}

const EXPRESSIONS: Record<Mood, Expression[]> = {
  friendly: ['Smile', 'Smile', 'Calm'],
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

export function drawSheet(
  { look, backdrop, mood, width, height }: Sheet,
  { layout: arrangement, detail: random }: RandomStreams,
): string {
  const layout = layoutFor(width, height);

  const expression = random.pick(EXPRESSIONS[mood]);
  const firstPose = POSES.indexOf(random.pick(POSES));
  const roundness = arrangement.pick([0.5, 0.5, 0.1]);
  const bust = (face: Expression): string => drawFigure(look, { pose: AT_EASE, expression: face });

  const figures = layout.figures.map((frame, index) => {
    const pose = POSES[(firstPose + index) % POSES.length]!;
    return drawStanding(look, { pose, expression }, { ...frame, roundness }, backdrop, index > 0);
  });
  const studies = layout.studies.map((centre, index) =>
    drawStudy(bust(random.pick(STUDIES[index]!)), centre, layout.studyRadius, backdrop),
  );

  return onPaper(
    { width, height },
    layout,
    backdrop.paper,
    drawPortrait(bust(expression), look, { ...layout.portrait, roundness }, backdrop, random),
    ...figures,
    ...studies,
    drawSwatches(coloursOf(look), layout.swatches, backdrop),
  );
}

/** How far above the base of the neck the tallest hair or hat reaches. */
export function headroom({ person, clothes }: Look): number {
  const tallHat = ['pointed', 'tophat', 'toque'].includes(clothes.hat?.kind ?? '');
  if (tallHat && !clothes.spacesuit) return 276;
  return person.hair === 'LongAfro' || person.hair === 'BunCurly' ? 248 : 226;
}

function drawStanding(
  look: Look,
  acting: Acting,
  frame: Panel,
  backdrop: Backdrop,
  mirrored: boolean,
): string {
  const ground = groundLevel(look);
  // A child is enlarged, but not so far as to fill the frame like an adult.
  const scale = (frame.height * 0.93) / Math.max(ground + headroom(look), 740 + ground / 8);
  const [x, floor] = [frame.x + frame.width / 2, frame.y + frame.height * 0.962];
  return (
    fill(panelShape(frame), backdrop.halo) +
    shade(oval(x + 4, floor - 3, 146 * scale, 11 * scale), 0.12) +
    group(
      `translate(${x} ${floor - ground * scale}) scale(${mirrored ? -scale : scale} ${scale})`,
      drawFigure(look, acting),
    )
  );
}

function panelShape({ x, y, width, height, roundness }: Panel): string {
  const [top, foot] = [width * roundness, 18];
  const corner = (radius: number, across: number, down: number): string =>
    `a${radius} ${radius} 0 0 1 ${across * radius} ${down * radius}`;
  return (
    `M${x} ${y + top}${corner(top, 1, -1)}H${x + width - top}${corner(top, 1, 1)}` +
    `V${y + height - foot}${corner(foot, -1, 1)}H${x + foot}${corner(foot, -1, -1)}Z`
  );
}

function drawPortrait(
  bust: string,
  look: Look,
  frame: Panel,
  { panel }: Backdrop,
  random: Random,
): string {
  const shape = panelShape(frame);
  const reach = headroom(look);
  const scale = Math.min(
    frame.width / (look.clothes.spacesuit ? 300 : 262),
    frame.height / (reach + 125),
  );
  const [x, neckY] = [
    frame.x + frame.width / 2,
    frame.y + Math.max((reach + 16) * scale, frame.height - 165 * scale),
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
