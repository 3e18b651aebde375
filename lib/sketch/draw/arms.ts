import { darken, seam, skinShadow } from '../colour';
import type { Fabric, Look } from '../look';
import { armJoints, type ArmPose, type Body } from './body';
import { cloth } from './fabric';
import { limb, type Limb } from './limb';
import { fill, group, line, oval, shade, type Side } from './svg';

const BARE = [22, 20.5, 17, 16.5, 11];
const SLEEVED = [26, 25, 22.5, 21, 16.5];

export function drawArm({ person, clothes }: Look, body: Body, pose: ArmPose, side: Side): string {
  const joints = armJoints(body, pose, side);
  const sized = (radii: number[]): Limb =>
    limb(
      joints,
      radii.map((radius) => radius * body.limb),
    );
  const shoulder = (radii: number[]): string => oval(...joints[0], radii[0]! * body.limb);
  const bare = sized(BARE);
  const skin =
    fill(shoulder(BARE), person.skin) +
    fill(bare.shape(), person.skin) +
    drawHand(bare, pose, side, person.skin, body.limb);

  const { top, outer } = clothes;
  const sleeved = outer && outer.kind !== 'vest' ? outer : top;
  if (sleeved.kind === 'tank') return skin;
  const short = sleeved.kind === 'tshirt' || sleeved.kind === 'dress';
  const radii = sleeved.kind === 'robe' ? [26, 25, 25, 28, 33] : SLEEVED;
  return (
    skin +
    cloth(shoulder(radii), sleeved) +
    drawSleeve(sized(radii), sleeved, short ? 0.3 : 0.97, side)
  );
}

function drawSleeve(arm: Limb, fabric: Fabric, length: number, side: Side): string {
  return (
    cloth(arm.shape(0, length), fabric) +
    fill(arm.shape(length - 0.055, length), darken(fabric.colour, 0.14)) +
    // The seam is all that parts the arm from a body of the same colour.
    line(arm.edge(0.16, Math.min(length, 0.5) - 0.01, -side * 0.96), seam(fabric.colour), 2.4) +
    (length > 0.5 ? shade(arm.shadow(length), 0.08) : '')
  );
}

const RELAXED_HAND =
  'M-11-4C-12 8-18 16-21 30C-23 38-21 43-17 42C-14 40-13 33-10 28C-9 38-11 48-9 57C-7 65 3 66 8 59C15 49 17 32 15 20C14 12 11 6 11-4Z';
const PALM = 'M-11-4C-12 8-18 16-17 34L17 34C18 20 12 8 11-4Z';
const SPREAD_FINGERS = 'M-12 32L-16 58M-4 32L-4 64M4 32L7 62M12.5 31L18 53M-11 16Q-22 22-28 34';

export function drawHand(
  arm: Limb,
  pose: ArmPose,
  side: Side,
  colour: string,
  size: number,
): string {
  if (pose === 'behind') return '';
  if (pose === 'wave' || pose === 'raised' || pose === 'open') {
    const hand = fill(PALM, colour) + line(SPREAD_FINGERS, colour, 9.4);
    const crease = line('M-7 16Q1 19 2 28', skinShadow(colour), 1.8);
    return group(`${arm.tip} scale(${-side * size} ${size})`, hand, crease);
  }
  if (pose === 'point') {
    const finger = line('M-9 24L-9 68', colour, 10);
    return group(
      `${arm.tip} scale(${-side * size} ${size})`,
      fill(oval(0, 18, 17, 23), colour),
      finger,
    );
  }
  const fingers = line('M-2 45L-2 59M6 43L5 56', skinShadow(colour, 0.3), 1.6);
  return group(`${arm.tip} scale(${side * size} ${size})`, fill(RELAXED_HAND, colour), fingers);
}
