import { brightness, darken, distance, mix, PAPER, skinShadow } from '../colour';
import type { Fabric } from '../look';
import { drawHand } from './arms';
import {
  armJoints,
  flank,
  HIPS,
  legJoints,
  WAIST,
  type ArmPose,
  type Body,
  type Pose,
} from './body';
import { drawBootShaft, drawFoot } from './legs';
import { limb, type Limb } from './limb';
import {
  bothSides,
  box,
  clipped,
  dot,
  fill,
  group,
  line,
  oval,
  shade,
  symmetric,
  type Side,
} from './svg';

const ORANGE = '#ee7f2d';
const STEEL = '#7f8aa0';
const PANEL = '#39425c';

/** The helmet, in the head's coordinates. */
const HELMET = { x: 244, y: 285, radius: 318 };

export function trimOf({ colour, accent }: Fabric): string {
  return accent ?? (distance(colour, ORANGE) < 110 ? PAPER : ORANGE);
}

/** A padded tube with concertina rings at the joint and a band of trim. */
function drawTube(tube: Limb, suit: Fabric, band: number): string {
  const rings = [0.44, 0.5, 0.56].map((at) => shade(tube.shape(at, at + 0.01), 0.22));
  return (
    fill(tube.shape(), suit.colour) +
    fill(tube.shape(band, band + 0.06), trimOf(suit)) +
    fill(tube.shape(band + 0.08, band + 0.1), trimOf(suit)) +
    rings.join('') +
    shade(tube.shadow(), 0.1)
  );
}

export function drawSuitLegs(suit: Fabric, body: Body, pose: Pose): string {
  return bothSides((side) => {
    const joints = legJoints(body, pose.legs, side);
    const leg = limb(joints, [body.hip / 2 + 8, 44, 38, 35, 27]);
    const [x, y] = joints[2];
    const foot = drawFoot({ kind: 'boots', colour: STEEL }, STEEL, 0, side, pose.facing);
    const enlarged = group(`translate(${x} ${y + 42}) scale(1.3) translate(0 ${-y - 42})`, foot);
    return drawTube(leg, suit, 0.22) + enlarged + drawBootShaft(leg, STEEL);
  });
}

export function drawSuitArm(suit: Fabric, body: Body, pose: ArmPose, side: Side): string {
  const joints = armJoints(
    { ...body, shoulder: body.shoulder + 10, waist: body.waist + 14 },
    pose,
    side,
  );
  const arm = limb(joints, [33, 32, 28, 26, 21]);
  return (
    dot(...joints[0], 33, suit.colour) +
    drawHand(arm, pose, side, STEEL, 1.22) +
    drawTube(arm, suit, 0.16) +
    line(arm.edge(0.14, 0.5, -side), darken(suit.colour, 0.26), 2.4) +
    fill(arm.shape(0.93, 1, -1.1, 1.1), trimOf(suit))
  );
}

export function drawLifeSupport(suit: Fabric, { shoulder }: Body): string {
  return fill(box(-shoulder - 12, -22, 2 * shoulder + 24, 150, 36), mix(suit.colour, PANEL, 0.42));
}

/** The same pack from behind, or with a small `half` from the side. */
export function drawPack(suit: Fabric, x: number, half: number): string {
  return (
    fill(box(x - half, -10, 2 * half, 230, 30), mix(suit.colour, PANEL, 0.42)) +
    fill(box(x - half, 150, 2 * half, 16), trimOf(suit)) +
    line([50, 72, 94].map((y) => `M${x - half / 2} ${y}h${half}`).join(''), PANEL, 8)
  );
}

export function drawSuitTorso(suit: Fabric, body: Body): string {
  const shape = symmetric([...flank(body, 12, HIPS + 8, -3), [0, HIPS + 56, 20]]);
  const trim = trimOf(suit);
  const harness = bothSides((side) => line(`M${side * 52} 8L${side * 44} ${WAIST + 20}`, trim, 11));
  return (
    fill(shape, suit.colour) +
    clipped(
      shape,
      harness,
      shade(`M-200 50H${-body.shoulder}Q${-body.waist + 44} 190 ${-body.hip - 8} 330H-200Z`, 0.1),
      fill(box(-160, WAIST + 16, 320, 24), STEEL),
    ) +
    fill(box(-14, WAIST + 12, 36, 32, 7), PANEL) +
    fill(box(-36, 84, 80, 72, 12), PANEL) +
    fill(box(-26, 95, 60, 22, 5), '#9fe0dc') +
    ['#ee6a55', '#f4c738', PAPER]
      .map((light, index) => dot(-17 + index * 21, 136, 6.5, light))
      .join('')
  );
}

/** Wraps a drawn head in the helmet. Hair that would not fit is tucked in. */
export function insideHelmet(head: string, skin: string, suit: Fabric): string {
  const { x, y, radius } = HELMET;
  const glass = oval(x, y, radius);
  const rim = brightness(suit.colour) > 0.85 ? darken(suit.colour, 0.06) : suit.colour;
  return (
    fill(glass, '#c9e5f0') +
    fill(box(x - 150, 516, 300, 90, 44), PANEL) +
    fill(box(x - 68, 440, 128, 130, 24), skinShadow(skin, 0.26)) +
    clipped(oval(x, y, radius - 28), head) +
    line(glass, rim, 24) +
    line(oval(x, y, radius - 14), STEEL, 5, 0.55) +
    line(
      `M${x + 130} ${y - 226}A260 260 0 0 1 ${x + 240} ${y - 100}M${x + 254} ${y - 56}l4 20`,
      '#ffffff',
      20,
      0.85,
    ) +
    fill(
      `M${x - 200} 520Q${x} 590 ${x + 200} 520Q${x + 226} 560 ${x + 196} 596Q${x} 676 ${x - 196} 596Q${x - 226} 560 ${x - 200} 520Z`,
      STEEL,
    ) +
    line(`M${x - 196} 560Q${x} 634 ${x + 196} 560`, trimOf(suit), 16)
  );
}
