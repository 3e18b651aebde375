import { darken, lighten, mix } from '../colour';
import type { RandomStreams, Random } from '../random';
import type { Prop, Room } from '../subject';
import { WALL_SECTIONS, type WallSection } from './furniture';
import { LIGHTS } from './landscape';
import type { Size } from './layouts';
import { drawProp } from './prop-sheet';
import { inksFor, paint, type Inks } from './shapes';
import { box, clipped, dot, fill, group, line, oval, shade } from './svg';

interface Plan {
  /** The most typical first, since a narrow picture has room for only a few. */
  sections: (keyof typeof WALL_SECTIONS)[];
  things: Prop['kind'][];
  isShip?: boolean;
}

const HOMELY: Prop['kind'][] = ['plant', 'clock', 'radio', 'camera', 'bottle'];
const CROCKERY: Prop['kind'][] = ['mug', 'teapot', 'bottle'];

const PLANS: Record<Room['kind'], Plan> = {
  lounge: { sections: ['sofa', 'hearth', 'bookcase', 'dresser'], things: HOMELY },
  bedroom: {
    sections: ['bed', 'dresser', 'bookcase', 'desk'],
    things: [...HOMELY, 'robot', 'rocket'],
  },
  kitchen: { sections: ['sink', 'stove', 'fridge', 'shelves', 'table'], things: CROCKERY },
  office: {
    sections: ['desk', 'cabinet', 'bookcase', 'dresser', 'bookcase'],
    things: ['plant', 'clock', 'parcel'],
  },
  library: {
    sections: ['desk', 'bookcase', 'bookcase', 'bookcase', 'bookcase'],
    things: ['book', 'lantern', 'compass'],
  },
  shop: {
    sections: ['counter', 'shelves', 'crates', 'shelves', 'shelves'],
    things: [...HOMELY, 'parcel', 'bag', 'teapot'],
  },
  cafe: { sections: ['counter', 'table', 'shelves', 'table'], things: CROCKERY },
  workshop: {
    sections: ['bench', 'crates', 'shelves', 'cabinet', 'crates'],
    things: ['lantern', 'radio', 'robot', 'bottle', 'clock'],
  },
  bridge: { sections: ['helm', 'screens', 'screens', 'hatch'], things: [], isShip: true },
  corridor: {
    sections: ['hatch', 'porthole', 'porthole', 'screens', 'hatch'],
    things: [],
    isShip: true,
  },
};

/** The origin is where the middle of the back wall meets the floor. */
export function drawRoom(room: Room, size: Size, { layout, detail }: RandomStreams): string {
  const plan = PLANS[room.kind];
  const scale = (Math.min(size.height, size.width) / 1000) * layout.between(0.9, 1.06);
  const [width, height] = [size.width / scale, size.height / scale];
  const floorY = 760 + (height - 1000) * 0.6;
  const inks = inksFor(room);

  const row: WallSection[] = [];
  let used = 0;
  const firstSide = layout.pick([0, 1]);
  for (const [index, name] of plan.sections.entries()) {
    const section: WallSection = WALL_SECTIONS[name];
    if (used + section.width > width - 60) continue;
    row.splice(index % 2 === firstSide ? 0 : row.length, 0, section);
    used += section.width;
  }
  // A kitchen's units stand side by side.
  const gap = room.kind === 'kitchen' ? 0 : Math.min(70, (width - used) / (row.length + 1));
  const span = used + gap * (row.length - 1);
  const shift = layout.between(-0.2, 0.2) * (width - span);
  let left = shift - span / 2;
  const furniture = row.map((section) => {
    const x = left + section.width / 2;
    left += section.width + gap;
    return group(`translate(${x} 30)`, drawSection(section, room, plan, inks, detail));
  });
  const hasPlant = !plan.isShip && width - span > 240;

  return group(
    `scale(${scale}) translate(${width / 2} ${floorY})`,
    drawShell(room, plan, { width, height }, layout),
    ...furniture,
    hasPlant
      ? group(
          `translate(${shift - Math.sign(shift) * (span / 2 + 70)} 120) scale(1.5)`,
          drawProp('plant', inksFor({ main: room.accent, accent: inks.paper })),
        )
      : '',
    drawLight(room.time, width, height),
  );
}

/** The light in the middle of a room, and in its corners. */
const LIGHTING: Record<Room['time'], [string, string]> = {
  dawn: ['#fff3e0', '#e6c3c8'],
  day: ['#ffffff', '#efe9ee'],
  dusk: ['#ffe6bd', '#b583a6'],
  night: ['#ffe9bf', '#4d559f'],
  overcast: ['#eef0f4', '#b4bccc'],
};

function drawLight(time: Room['time'], width: number, height: number): string {
  const [middle, corners] = LIGHTING[time];
  const stops = `<stop offset="0.25" stop-color="${middle}"/><stop offset="1" stop-color="${corners}"/>`;
  return (
    `<radialGradient id="light" gradientUnits="userSpaceOnUse" cx="0" cy="-260" r="${Math.max(width, height) * 0.55}">${stops}</radialGradient>` +
    `<g style="mix-blend-mode:multiply">${fill(box(-width, -height, 2 * width, 2 * height), 'url(#light)')}</g>`
  );
}

function drawShell(
  { wall, accent }: Room,
  { isShip }: Plan,
  { width, height }: Size,
  random: Random,
): string {
  const floor = isShip ? darken(wall, 0.55) : random.pick(['#c99a6b', '#a9774f', '#d8b58a']);
  const columns = Array.from({ length: 41 }, (_, index) => (index - 20) * 120);
  const band = (y: number, depth: number): string => box(-width, y, 2 * width, depth);
  const wainscot =
    fill(band(-270, 270), darken(wall, 0.12)) + fill(band(-278, 12), lighten(wall, 0.5));
  const papered = line(
    columns.map((x) => `M${x} 0V${-height}`).join(''),
    lighten(wall, 0.2),
    isShip ? 4 : 44,
  );
  const rug = oval(0, 140, Math.min(420, width * 0.36), 62);
  return (
    fill(band(-height, height), wall) +
    random.pick([wainscot, papered, papered + wainscot]) +
    fill(band(-800 - height, height), darken(wall, 0.16)) +
    fill(band(-810, 22), lighten(wall, 0.5)) +
    fill(band(0, height), floor) +
    line(
      columns.map((x) => `M${x} 0L${x * (1 + height / 420)} ${height}`).join(''),
      darken(floor, 0.16),
      3,
    ) +
    fill(band(-24, 24), isShip ? darken(wall, 0.3) : lighten(wall, 0.6)) +
    shade(band(0, 36), 0.12) +
    (isShip
      ? line(`M${-width} 150H${width}`, accent, 10)
      : fill(rug, mix(accent, floor, 0.2)) +
        line(oval(0, 140, Math.min(380, width * 0.32), 46), lighten(accent, 0.55), 5))
  );
}

function drawSection(
  section: WallSection,
  room: Room,
  { things, isShip }: Plan,
  inks: Inks,
  random: Random,
): string {
  const colours = [inks.main, inks.accent, inks.pale, inks.gold, inks.paper];
  const books = (section.books ?? []).flatMap(([x, y, length]) =>
    Array.from({ length: Math.floor(length / 25) }, (_, index) => {
      const tall = random.between(62, 96);
      return fill(box(x + index * 25, y - tall, 22, tall, 3), random.pick(colours));
    }),
  );
  const spots = (section.spots ?? []).map(([x, y, kind = random.pick(things)]) => {
    const own = inksFor({ main: random.pick(colours.slice(0, 4)), accent: inks.paper });
    const scale =
      kind === 'laptop'
        ? 0.8
        : kind === 'mug'
          ? 0.3
          : section.spots!.length > 3 && section.width < 400
            ? 0.42
            : 0.56;
    return group(`translate(${x} ${y}) scale(${scale})`, drawProp(kind, own));
  });
  return (
    (section.window
      ? drawView(section.window, isShip ? 'night' : room.time, Boolean(isShip), random)
      : '') +
    paint(section.shapes, inks) +
    books.join('') +
    spots.join('')
  );
}

function drawView(
  frame: NonNullable<WallSection['window']>,
  time: Room['time'],
  inSpace: boolean,
  random: Random,
): string {
  const [x, y, width, height] = frame;
  const { zenith, horizon, sun } = LIGHTS[time];
  const [sunX, foot] = [x + width * random.between(0.2, 0.8), y + height];
  const stars = Array.from({ length: time === 'night' ? width / 14 : 0 }, () =>
    dot(x + random.between(0, width), y + random.between(0, height), random.between(1, 3), sun),
  );
  const distance = inSpace
    ? dot(sunX, foot, height * 0.56, '#7fbfe4', 0.25) + dot(sunX, foot, height * 0.5, '#5f9fd0')
    : fill(box(x, y + height * 0.55, width, height), horizon, 0.6) +
      dot(sunX, y + height * (time === 'dawn' || time === 'dusk' ? 0.68 : 0.26), 30, sun) +
      fill(
        oval(x + width * 0.2, foot, width * 0.5, 70) + oval(x + width, foot, width * 0.5, 46),
        mix('#5d9a54', zenith, 0.55),
      );
  return clipped(box(...frame), fill(box(...frame), zenith), ...stars, distance);
}
