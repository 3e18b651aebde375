import { lighten, mix, seam } from '../colour';
import type { RandomStreams } from '../random';
import { AT_EASE, HIPS, measure, type Pose } from './body';
import { drawFigure, groundLevel } from './figure';
import { inGrid } from './layouts';
import type { Expression } from './peeps';
import { headroom, type Sheet } from './sheet';
import { box, clipped, dot, fill, group, line, oval, shade } from './svg';

const STAND = { width: 380, height: 980 };
const FLOOR = 920;

/** Front, three-quarter, side and back, on lines at the crown, eyes, shoulders, hips and knees. */
export function drawTurnaround(
  { look, backdrop, ...size }: Sheet,
  { layout, detail }: RandomStreams,
): string {
  const ground = groundLevel(look);
  const scale = layout.between(810, 880) / Math.max(ground + headroom(look), 800);
  const { scaleY } = measure(look.person);
  const neckY = FLOOR - ground * scale;
  const guides = [-196, -95, 24, HIPS * scaleY, 525 * scaleY]
    .map((y) => `M0 ${neckY + y * scale}H${STAND.width}`)
    .join('');
  const rounding = layout.pick([16, 60, 170]);
  const expression = detail.pick(['Smile', 'Smile', 'Calm'] as const);
  const legs = detail.pick(['even', 'apart'] as const);
  const poses: Pose[] = [
    { ...AT_EASE, legs, facing: 'front' },
    { ...AT_EASE, arms: [detail.pick(['down', 'hip'] as const), 'down'], facing: 'quarter' },
    { arms: ['profile', 'profile'], legs: 'profile', lean: 0, facing: 'side' },
    { ...AT_EASE, legs, facing: 'back' },
  ];
  const halo = mix(backdrop.halo, backdrop.paper, detail.between(0, 0.5));
  const middle = STAND.width / 2;
  const cells = poses.map(
    (pose) =>
      fill(box(10, 10, STAND.width - 20, STAND.height - 20, rounding), halo) +
      line(guides, seam(backdrop.panel), 1.5, 0.4) +
      line(`M0 ${FLOOR}H${STAND.width}`, seam(backdrop.panel), 3) +
      shade(oval(middle, FLOOR, 120 * scale, 9), 0.12) +
      group(
        `translate(${middle} ${neckY}) scale(${scale})`,
        drawFigure(look, { pose, expression }),
      ),
  );
  return inGrid(size, STAND, backdrop.paper, cells);
}

/** Calm, happy, sad, angry, surprised and afraid. */
const FEELINGS: Expression[][] = [
  ['Smile'],
  ['SmileLol', 'Calm'],
  ['Solemn', 'Tired'],
  ['VeryAngry', 'Rage', 'Angry'],
  ['Explaining'],
  ['Concerned', 'ConcernedFear'],
];

const BUST = { width: 460, height: 450 };

export function drawExpressions(
  { look, backdrop, ...size }: Sheet,
  { layout, detail }: RandomStreams,
): string {
  const shape = box(14, 14, BUST.width - 28, BUST.height - 28, layout.pick([20, 60, 150]));
  const scale = layout.between(390, 440) / (headroom(look) + (look.clothes.spacesuit ? 90 : 70));
  const neckY = 30 + (headroom(look) + (look.clothes.spacesuit ? 12 : 0)) * scale;
  const cells = FEELINGS.map((faces, index) => {
    const tone = mix(backdrop.halo, backdrop.panel, index % 2 ? 0.7 : 0.1);
    const pose = { ...AT_EASE, lean: index && detail.between(-2.5, 2.5) };
    // Leaning is from the hips, which would carry the head out of the middle.
    const x = BUST.width / 2 - pose.lean * 5 * scale;
    const bust = drawFigure(look, { pose, expression: detail.pick(faces) });
    return (
      fill(shape, tone) +
      dot(BUST.width / 2, BUST.height / 2, 180, lighten(tone, 0.25)) +
      clipped(shape, group(`translate(${x} ${neckY}) scale(${scale})`, bust))
    );
  });
  return inGrid(size, BUST, backdrop.paper, cells);
}
