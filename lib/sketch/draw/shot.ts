import type { RandomStreams } from '../random';
import type { Prop, Shot } from '../subject';
import { drawActor, drawToScale, isPortable } from './actor';
import { drawAtmosphere } from './atmosphere';
import { floorAt, LENSES, marksOf, scaleOf, type Mark } from './blocking';
import { AT_EASE } from './body';
import { drawFigure } from './figure';
import type { Size } from './layouts';
import { drawProp } from './prop-sheet';
import { drawSet, drawTable, TABLE_HEIGHT } from './set';
import { inksFor } from './shapes';
import { box, clipped, fill, group, line, oval, shade } from './svg';

/** A storyboard frame. Its stage is 1000 high, and as wide as the picture's proportions make it. */
export function drawShot(given: Shot, size: Size, streams: RandomStreams): string {
  const width = (1000 * size.width) / size.height;
  const shot = { ...given, framing: framingFor(given) };
  const stage = drawBackground(shot, width, streams) + drawForeground(shot, width, streams);
  // Enlarged, so that the corners stay covered.
  const cover = 1 + 0.125 * Math.max(width / 1000, 1000 / width);
  const tilt = `translate(${width / 2} 500) rotate(${streams.layout.pick([-7, 7])}) scale(${cover}) translate(${-width / 2} -500)`;
  return group(
    `scale(${size.height / 1000})`,
    shot.angle === 'dutch' ? group(tilt, stage) : stage,
    drawAtmosphere(shot, { width, random: streams.detail }),
  );
}

/** The nearest framing that this cast and these props allow. */
function framingFor({ framing, cast, props }: Shot): Shot['framing'] {
  const isClose = LENSES[framing].zoom > 1.8;
  if (isClose && cast.length === 0) return props.length > 0 ? 'insert' : 'medium';
  if (framing === 'insert' && props.length === 0) return 'face';
  return framing === 'shoulder' && cast.length < 2 ? 'medium' : framing;
}

function drawBackground(shot: Shot, width: number, { layout }: RandomStreams): string {
  const { zoom, blur } = LENSES[shot.framing];
  const isEmpty = shot.cast.length === 0 && shot.props.length === 0;
  const x = width * layout.between(0.25, 0.75);
  const level = zoom < 1.3 ? 900 : 'room' in shot.place && width > 800 ? 430 : 560;
  const y = shot.angle === 'low' ? level - 330 : shot.angle === 'high' ? 1000 : level;
  const closer = isEmpty ? zoom * layout.between(1, 1.08) : zoom;
  const set = group(
    `translate(${x} ${y}) scale(${closer}) translate(${-x} ${-y})`,
    drawSet(shot, width),
  );
  if (blur === 0 || isEmpty) return set;
  const region = `x="-40" y="-40" width="${width + 80}" height="1080"`;
  // A blur would otherwise fade out towards the picture's edges.
  const opaque =
    '<feComponentTransfer><feFuncA type="discrete" tableValues="1"/></feComponentTransfer>';
  return `<filter id="depth" filterUnits="userSpaceOnUse" ${region} color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="${blur}"/>${opaque}</filter><g filter="url(#depth)">${set}</g>`;
}

function drawForeground(shot: Shot, width: number, streams: RandomStreams): string {
  if (shot.framing === 'insert') return drawInsert(shot.props, width, streams);
  if (shot.framing !== 'shoulder') return drawCast(shot, width, streams);

  // The listener is whoever does not speak, and else the last.
  const quiet = shot.cast.findLastIndex(
    ({ feeling, gesture }) => feeling !== 'speaking' && gesture !== 'talk',
  );
  const listener = shot.cast.at(quiet)!;
  const cast = shot.cast.filter((actor) => actor !== listener);
  const props = shot.props.map((prop) => ({ ...prop, holder: undefined }));
  const back = drawFigure(listener.look, {
    pose: { ...AT_EASE, facing: 'back' },
    expression: 'Calm',
  });
  const scale = Math.min(3.3, width / 280);
  return (
    group(
      `translate(${width * 0.3} 0)`,
      drawCast({ ...shot, cast, props }, width * 0.7, streams, -1),
    ) + group(`translate(${width * 0.19} 860) rotate(4) scale(${scale})`, back)
  );
}

/** Who holds what: whoever the action gives it to, and then whoever has a free hand. */
function handOut({ cast, props }: Shot): (Prop | undefined)[] {
  const portable = props.filter(isPortable);
  const named = cast.map((_, index) => portable.find(({ holder }) => holder === index));
  const spare = portable.filter((prop) => !named.includes(prop));
  return named.map(
    (prop, index) => prop ?? (cast[index]!.gesture === 'sit' ? undefined : spare.shift()),
  );
}

function drawCast(shot: Shot, width: number, streams: RandomStreams, facing?: number): string {
  const marks = marksOf(shot, width, streams.layout);
  const held = handOut(shot);
  const actors = shot.cast.map((actor, index) => {
    const mark = marks[index]!;
    const { x, y, feet, scale } = mark;
    const figure = group(
      `translate(${x} ${y}) scale(${(facing ?? mark.facing) * scale} ${scale})`,
      drawActor(actor, held[index], streams.detail),
    );
    const drawn =
      actor.gesture === 'sit'
        ? clipped(box(-width, -1000, 3 * width, 1000 + feet - 40 * scale), figure)
        : shade(oval(x, feet - 4 * scale, 150 * scale, 18 * scale), 0.2) + figure;
    return { feet, drawn };
  });

  const loose = shot.props.filter((prop) => !held.includes(prop));
  const seated = marks.filter((_, index) => shot.cast[index]!.gesture === 'sit');
  const scale = scaleOf(shot, width);
  // What stands on the ground is farther back, so that a near shot still shows it.
  const distant = Math.min(scale * 0.92, 0.8);
  const spots = freeSpots(marks, width);
  const standing = loose
    .filter((prop) => !isPortable(prop))
    .map((prop, index) =>
      group(
        `translate(${spots[index % spots.length]} ${scale > 1 ? 1010 : floorAt(scale) - 24}) scale(${distant})`,
        shade(oval(0, 0, 200, 20), 0.16),
        drawToScale(prop),
      ),
    );
  return (
    standing.join('') +
    actors
      .sort((one, other) => Math.round(one.feet - other.feet))
      .map(({ drawn }) => drawn)
      .join('') +
    drawLaidTable(
      shot,
      loose.filter(isPortable),
      seated,
      spots[standing.length % spots.length]!,
      scale,
    )
  );
}

/** Places across the stage, starting with the farthest from anyone. */
function freeSpots(marks: Mark[], width: number): number[] {
  const clearance = (spot: number): number =>
    Math.min(width, ...marks.map(({ x }) => Math.abs(x - spot)));
  const shares = marks.length > 0 ? [0.82, 0.18, 0.34, 0.66] : [0.5, 0.25, 0.75];
  return shares
    .map((share) => share * width)
    .sort((one, other) => clearance(other) - clearance(one));
}

/** A table before those who sit, or else at `spot` for the things that nobody holds. */
function drawLaidTable(
  shot: Shot,
  things: Prop[],
  seated: Mark[],
  spot: number,
  scale: number,
): string {
  const [first, last] = [seated[0], seated.at(-1)];
  if (!first && things.length === 0) return '';
  const x = first && last ? (first.x + last.x) / 2 : spot;
  const half = Math.max(first ? (x - first.x) / scale + 270 : 0, 50 + things.length * 85);
  const ground = first?.feet ?? (scale > 1 ? 950 + TABLE_HEIGHT * scale : floorAt(scale));
  const laid = things.map((prop, index) =>
    group(
      `translate(${(index - (things.length - 1) / 2) * 170 + (seated.length === 1 ? -150 * first!.facing : 0)} ${-TABLE_HEIGHT})`,
      drawToScale(prop),
    ),
  );
  return group(`translate(${x} ${ground}) scale(${scale})`, drawTable(shot, half), ...laid);
}

function drawInsert(props: Prop[], width: number, { detail }: RandomStreams): string {
  const wood = '#b98a5e';
  const step = width / (props.length + 0.4);
  const scale = Math.min(3.3, step / 215);
  const things = props.map((prop, index) =>
    group(
      `translate(${width / 2 + (index - (props.length - 1) / 2) * step} 860) scale(${scale})`,
      shade(oval(4, 0, 92, 9), 0.28),
      group(`rotate(${detail.between(-3, 3)})`, drawProp(prop.kind, inksFor(prop))),
    ),
  );
  return (
    fill(box(-200, 740, width + 400, 500), wood) +
    line([742, 800, 878, 970].map((y) => `M-200 ${y}H${width + 200}`).join(''), '#8f6543', 4, 0.6) +
    things.join('')
  );
}
