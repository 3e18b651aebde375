import type { Random } from '../random';
import type { Shot } from '../subject';
import { groundLevel } from './figure';
import { headroom } from './sheet';

interface Lens {
  /** The scale of the people, who are about 1,000 tall in a frame of 1,000. */
  scale: number;
  /** The zoom of the place behind them. */
  zoom: number;
  blur: number;
}

export const LENSES: Record<Shot['framing'], Lens> = {
  vista: { scale: 0.22, zoom: 1, blur: 0 },
  wide: { scale: 0.54, zoom: 1, blur: 0 },
  full: { scale: 0.82, zoom: 1.2, blur: 0 },
  medium: { scale: 1.45, zoom: 1.55, blur: 2 },
  shoulder: { scale: 1.8, zoom: 1.7, blur: 4 },
  bust: { scale: 2.2, zoom: 1.9, blur: 5 },
  face: { scale: 3.2, zoom: 2.4, blur: 8 },
  eyes: { scale: 7.5, zoom: 3, blur: 12 },
  insert: { scale: 1, zoom: 2.4, blur: 10 },
};

/** Where someone stands: the base of their neck, their feet, and 1 to face right or -1 left. */
export interface Mark {
  x: number;
  y: number;
  feet: number;
  scale: number;
  facing: number;
}

/** From shoulder to shoulder, and with room to move the arms. */
const [SHOULDERS, ELBOWS] = [215, 470];
/** How far the eyes are above the base of the neck. */
const EYES = 95;
/** The height of a chair, which lifts a child and lowers a grown person. */
const SEAT = 310;
const MAX_IN_A_ROW = 5;

/** The room that someone alone needs beside them for what they hold. */
function reachOf({ cast, props, framing }: Shot): number {
  return cast.length === 1 && props.length > 0 && framing !== 'eyes' ? 190 : 0;
}

/** The scale that the lens asks for, or the largest at which everyone is in the frame. */
export function scaleOf(shot: Shot, width: number): number {
  const { framing, cast, place } = shot;
  const wanted = Math.max(LENSES[framing].scale, 'room' in place ? 0.46 : 0);
  const isClose = framing === 'eyes' && cast.length === 1;
  const across = isClose
    ? 130
    : Math.min(cast.length, MAX_IN_A_ROW + 1) * SHOULDERS + 50 + reachOf(shot);
  // A narrow frame shows the place smaller, and people who stand in it must shrink with it.
  const narrowing = wanted < 1 ? Math.min(1, width / 760) : 1;
  return Math.min(wanted * narrowing, cast.length > 1 ? 2.8 : Infinity, width / across);
}

export function floorAt(scale: number): number {
  return 880 + 85 * Math.min(1, scale);
}

/** Sets the cast in a row that faces its middle, with a crowd in two. */
export function marksOf(shot: Shot, width: number, random: Random): Mark[] {
  const { cast, angle } = shot;
  const scale = scaleOf(shot, width);
  const heights = cast.map(({ look, gesture }) =>
    gesture === 'sit' ? SEAT + groundLevel(look) * 0.4 : groundLevel(look),
  );
  const tallest = Math.max(...heights);
  const above = Math.max(...cast.map(({ look }) => headroom(look)));
  const margin = (width < 800 ? 170 : 60) + (angle ? { low: -30, high: 70, dutch: 0 }[angle] : 0);
  const highest = Math.max(
    floorAt(scale) - tallest * scale,
    Math.min(margin + above * scale, 490 + EYES * scale),
  );
  // Where no feet show, a child is brought up into the frame.
  const stature = highest + tallest * scale > 1100 ? Math.min(1, 0.62 / scale) : 1;

  const step = Math.min(ELBOWS * scale, width / (cast.length + 0.15));
  const spare = width - step * cast.length;
  const side = random.pick([-1, 1]);
  const centre =
    width / 2 - side * Math.max((reachOf(shot) * scale) / 2, spare * random.between(0.04, 0.15));
  const isCrowd = cast.length > MAX_IN_A_ROW;
  return cast.map(({ gesture }, index) => {
    const offset = index - (cast.length - 1) / 2;
    const back = isCrowd && index % 2 === 1 ? 50 * scale : 0;
    const y = highest + (tallest - heights[index]!) * scale * stature - back;
    const isMoving = gesture === 'walk' || gesture === 'run';
    return {
      x: centre + offset * step,
      y,
      feet: y + heights[index]! * scale,
      scale,
      facing: isMoving ? side : -Math.sign(offset) || side,
    };
  });
}
