import { brightness, darken, PAPER, seam, skinShadow } from '../colour';
import { isOnePiece, type Garment, type Look } from '../look';
import { ANKLE, HIPS, legJoints, WAIST, type Body, type Facing, type Pose } from './body';
import { cloth } from './fabric';
import { limb, type Limb } from './limb';
import { bothSides, box, fill, group, line, shade, symmetric, type Side } from './svg';

const FOOT = 'M-16-4L14-4C17 8 30 14 46 19C58 23 62 29 62 38L-20 38C-23 24-18 10-16-4Z';
const FOOT_END_ON = 'M-15-4H15C17 10 27 20 27 38H-23C-23 20-17 10-15-4Z';
const LOW_SHOE = 'M-19 8Q-2 17 18 5C26 13 36 16 47 19C59 23 63 29 63 38L-21 38C-23 26-22 16-19 8Z';

export function drawLegs({ person, clothes, cut }: Look, body: Body, pose: Pose): string {
  const { top, bottom, shoes } = clothes;
  const skirted = isOnePiece(top) || bottom.kind === 'skirt';
  const booted = shoes.kind === 'boots';
  const thigh = body.hip / 2;

  return bothSides((side) => {
    const joints = legJoints(body, pose.legs, side);
    const sized = (root: number, ...rest: number[]): Limb =>
      limb(joints, [root, ...rest.map((radius) => radius * body.limb)]);
    const bare = sized(thigh - 3, 31, 22, 22, 12.5);
    const skin = fill(bare.shape(0, 1.02), side < 0 ? skinShadow(person.skin, 0.08) : person.skin);
    const foot = drawFoot(shoes, person.skin, joints[2][0], side, pose.facing);
    const shaft = booted ? drawBootShaft(sized(thigh, 33, 30, 27.5, 17), shoes.colour) : '';
    if (skirted) return skin + foot + shaft;

    const loose = cut.wideLegs && !booted;
    const leg = loose ? sized(thigh + 1, 37, 33, 31, 31) : sized(thigh + 1, 37, 30, 26, 19.5);
    const length = bottom.kind === 'shorts' ? 0.38 : booted ? 0.8 : cut.cuffed ? 0.94 : 1;
    const trouser =
      cloth(leg.shape(0, length), bottom) +
      shade(leg.shadow(length), 0.1) +
      (cut.cuffed ? fill(leg.shape(length - 0.04, length, -1.06, 1.06), seam(bottom.colour)) : '') +
      line(leg.edge(0.2, length - 0.1, 0.2), seam(bottom.colour), 1.8, 0.45);
    return skin + foot + trouser + shaft;
  });
}

export function drawBootShaft(leg: Limb, colour: string): string {
  return (
    fill(leg.shape(0.78, 1.02), colour) +
    shade(leg.shape(0.78, 1, -1, -0.5)) +
    fill(leg.shape(0.77, 0.805, -1.06, 1.06), darken(colour, 0.2))
  );
}

export function drawFoot(
  shoes: Garment<'shoes'>,
  skin: string,
  x: number,
  side: Side,
  facing?: Facing,
): string {
  const { kind, colour } = shoes;
  // The near foot is foreshortened, which turns the stance the way the head looks.
  const near = facing ? { front: -1, quarter: 0.86, side: 1, back: -1 }[facing] : -0.86;
  const place = `translate(${x} ${ANKLE}) scale(${side < 0 ? near : 1} 1)`;
  const endOn = facing === 'front' || facing === 'back';
  if (kind === 'barefoot')
    return group(`${place} scale(0.86 1.08)`, fill(endOn ? FOOT_END_ON : FOOT, skin));
  const sporty = kind === 'sneakers';
  const pale = brightness(colour) > 0.8;
  const sole = sporty ? (pale ? darken(colour, 0.25) : PAPER) : darken(colour, 0.5);
  if (endOn) {
    const laces = facing === 'front' ? line('M-5 13H8M-6 20H10', seam(colour), 2.6) : '';
    return group(place, fill(FOOT_END_ON, colour), fill(box(-25, 34, 54, 8, 4), sole), laces);
  }
  return group(
    place,
    kind === 'boots'
      ? fill(FOOT, colour)
      : fill(box(-12, -4, 25, 24), skin) + fill(LOW_SHOE, colour),
    fill(box(-22, sporty ? 32 : 35, 86, sporty ? 10 : 7, 4), sole),
    line('M21 13L16 19M30 17L25 23', sporty ? sole : seam(colour), 2.6),
  );
}

/** The part of the trousers or skirt that moves with the body above it. */
export function drawHips({ clothes, cut }: Look, body: Body): string {
  const { top, bottom } = clothes;
  if (isOnePiece(top)) return '';
  const { waist, hip } = body;
  if (bottom.kind === 'skirt') {
    const hem = cut.skirtHem;
    const skirt = symmetric([
      [waist + 2, WAIST],
      [hip + 8, HIPS - 10, 80],
      [hip + 42, hem, 6],
      [0, hem + 16, 200],
    ]);
    return cloth(skirt, bottom) + drawFolds(body, hem, bottom.colour);
  }
  const seat = symmetric([
    [waist + 1, WAIST],
    [hip + 1, HIPS - 22, 40],
    [hip + 1, HIPS + 14],
    [hip / 2, HIPS + 40],
    [0, HIPS + 40],
  ]);
  const pockets = bothSides((side) =>
    line(
      `M${side * (waist - 16)} 250Q${side * (waist - 10)} 282 ${side * (hip - 5)} 290`,
      seam(bottom.colour),
      2.2,
    ),
  );
  return cloth(seat, bottom) + pockets + line('M5 240V296Q5 308 0 314', seam(bottom.colour), 2.2);
}

export function drawFolds({ hip }: Body, hem: number, colour: string): string {
  const folds = [-0.72, -0.2, 0.36, 0.8].map((at, index) => {
    const [start, end] = [at * hip * 0.75, at * (hip + 34)];
    return `M${start} ${HIPS + (index % 2) * 44 - 20}L${end - 7} ${hem + 5}L${end + 6} ${hem + 5}Z`;
  });
  return fill(folds.join(''), seam(colour), 0.55);
}
