import { createRequire } from 'node:module';
import * as fontkit from 'fontkit';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import peeps from 'react-peeps';
import sharp from 'sharp';
import { chooseLook } from '@/lib/sketch/choose/look';
import { drawActor } from '@/lib/sketch/draw/actor';
import { AT_EASE } from '@/lib/sketch/draw/body';
import { drawFigure } from '@/lib/sketch/draw/figure';
import { peepBeard, peepFace, peepHead } from '@/lib/sketch/draw/peeps';
import type { Look } from '@/lib/sketch/look';
import type { Random } from '@/lib/sketch/random';
import { readDescription } from '@/lib/sketch/read/description';

/** What a pixel may be. The last three are for drawings that do not tell their parts apart. */
export const LABELS = [
  ['background'],
  ['hair'],
  ['face'],
  ['top'],
  ['bottom'],
  ['other'],
  ['hair', 'face'],
  ['top', 'bottom', 'other'],
  ['hair', 'face', 'top', 'bottom', 'other'],
];
export const [NONE, HAIR, FACE, TOP, BOTTOM, OTHER, HEAD, BODY, ANY] = LABELS.keys();

/** A figure on a transparent ground, with a label for each pixel. */
export interface Cutout {
  rgba: Buffer;
  labels: Uint8Array;
  width: number;
  height: number;
}

export const anyColour = (random: Random) =>
  `#${[0, 1, 2].map(() => Math.floor(random.between(16, 256)).toString(16)).join('')}`;

const render = (viewBox: string, drawing: string) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="560" height="800" viewBox="${viewBox}">${drawing}</svg>`,
    ),
  )
    .ensureAlpha()
    .raw()
    .toBuffer();

/** In a drawing of labels, each part has its own hue, whatever the shading. */
const HUES = { '100': HAIR, '010': FACE, '001': TOP, '101': BOTTOM, '011': OTHER, '110': BODY };

async function cutOut(
  viewBox: string,
  drawing: string,
  hues: string,
  relabel: (label: number, x: number, y: number) => number = (label) => label,
) {
  const [rgba, coded] = await Promise.all([render(viewBox, drawing), render(viewBox, hues)]);
  const labels = new Uint8Array(560 * 800).map((_, pixel) => {
    const [red, green, blue, alpha] = coded.subarray(pixel * 4, pixel * 4 + 4);
    if (alpha < 128) return NONE;
    const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
    const hue = [red, green, blue].map((value) => Number(value > (most + least) / 2)).join('');
    return relabel(most - least > 70 ? HUES[hue] : ANY, pixel % 560, Math.floor(pixel / 560));
  });
  return trim({ rgba, labels, width: 560, height: 800 });
}

function trim({ rgba, labels, width, height }: Cutout): Cutout {
  let [left, top, right, bottom] = [width, height, 0, 0];
  labels.forEach((label, pixel) => {
    if (label === NONE) return;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), y + 1];
  });
  const rows = (bytes: Uint8Array, size: number) =>
    Buffer.concat(
      Array.from({ length: bottom - top }, (_, y) =>
        bytes.subarray(((top + y) * width + left) * size, ((top + y) * width + right) * size),
      ),
    );
  return {
    rgba: rows(rgba, 4),
    labels: rows(labels, 1),
    width: right - left,
    height: bottom - top,
  };
}

export function anyLook(random: Random): Look {
  const who = random.pick(['woman', 'man', 'girl', 'boy', 'old man', 'old woman', 'teenager']);
  const hair = random.pick(['black', 'brown', 'blonde', 'red', 'grey', 'black', 'blue']);
  const colour = random.pick('red blue green yellow black white brown purple grey'.split(' '));
  const garment = random.pick('coat jacket coat dress sweater hoodie blazer t-shirt'.split(' '));
  const hat = random.chance(0.12) ? random.pick([' and a cap', ' and a beanie']) : '';
  const words = `A ${who} with ${hair} hair, in a ${colour} ${garment}${hat}`;
  return chooseLook({ isCharacter: true, outfit: null }, readDescription(words), undefined, random);
}

/** One of the studio's own people, in any pose and now and then from the side or from behind. */
export function sketchedPerson(random: Random): Promise<Cutout> {
  const look = anyLook(random);
  const hueOf = { hat: '#ff0000', bottom: '#ff00ff', shoes: '#00ffff' };
  const clothes = Object.entries(look.clothes).map(([slot, garment]) => [
    slot,
    garment && { kind: garment.kind, colour: hueOf[slot] ?? '#0000ff' },
  ]);
  const skin = '#00ff00';
  const person = { ...look.person, skin, hairColour: '#ff0000', beardColour: skin };
  const coded = { ...look, person, clothes: Object.fromEntries(clothes) };
  const facing = random.pick([undefined, undefined, undefined, undefined, 'side', 'back'] as const);
  const gesture = random.pick([
    'wave',
    'point',
    'cheer',
    'walk',
    'think',
    'shrug',
    undefined,
  ] as const);
  const feeling = random.pick(['glad', 'angry', 'afraid', 'sad', 'asleep'] as const);
  const first = { ...random, pick: (options) => options[0] };
  const draw = (look: Look) =>
    facing
      ? drawFigure(look, { pose: { ...AT_EASE, facing }, expression: 'Calm' })
      : drawActor({ look, gesture, feeling }, undefined, first);
  return cutOut('-420 -320 840 1200', draw(look), draw(coded), (label, x, y) => {
    const isHead = y < 200 && Math.abs(x - 280) < 72;
    if (isHead && facing === 'back') return HAIR;
    if (label === ANY) return isHead ? HEAD : BODY;
    return label === FACE && !isHead ? OTHER : label;
  });
}

/** An Open Peeps figure: ink on one flat colour, standing, sitting or cut off at the waist. */
export function inkedPerson(random: Random): Promise<Cutout> {
  const poses = random.pick([
    peeps.StandingPose,
    peeps.StandingPose,
    peeps.SittingPose,
    peeps.BustPose,
  ]);
  // The doctors have colours of their own.
  const pose = poses[random.pick(Object.keys(poses).filter((name) => !name.startsWith('Doc')))];
  const hair = random.pick([
    'Afro',
    'Bun',
    'Long',
    'LongCurly',
    'Short',
    'Pomp',
    'MediumStraight',
    'Bald',
    'ShortMessy',
  ] as const);
  const face = random.pick(Object.keys(peeps.Face));
  const beard = random.chance(0.15);
  const draw = (ink, paper, hairInk, skin, faceInk) =>
    renderToStaticMarkup(createElement(pose, { strokeColor: ink, backgroundColor: paper })) +
    `<g transform="translate(225 0)">${peepHead(hair, hairInk, skin)}${peepFace(face, faceInk)}${beard ? peepBeard('Full', faceInk) : ''}</g>`;
  const paper = random.pick(['#ffffff', '#ffffff', anyColour(random)]);
  const skin = random.pick([paper, paper, '#e8b48c']);
  return cutOut(
    poses === peeps.BustPose ? '-150 -100 1190 1700' : '-600 -100 2310 3300',
    draw('#111111', paper, '#111111', skin, '#111111'),
    draw('#ffff00', '#ffff00', '#ff0000', '#00ff00', '#00ff00'),
  );
}

/** A doodle: a stick figure, or a shape with a face and limbs, as mascots and robots are drawn. */
export function doodle(random: Random): Promise<Cutout> {
  const { between, pick, chance } = random;
  const hasTrunk = chance(0.5);
  const [across, down] = hasTrunk
    ? [between(70, 120), between(80, 120)]
    : [between(110, 190), between(120, 220)];
  const [ink, round, girth] = [between(3, 16), between(10, 200), chance(0.4) ? 6 : between(30, 90)];
  const hips = hasTrunk ? down + between(130, 250) : down;
  const shoulders = hasTrunk ? [girth, down + 30] : [across, 20];
  const limbs = [-1, 1].map(
    (side) =>
      `M${side * shoulders[0]} ${shoulders[1]}q${side * between(20, 70)} ${between(-20, 70)} ${side * between(20, 85)} ${between(-90, 130)}` +
      `M${side * Math.min(40, shoulders[0] / 2)} ${hips}l${side * between(0, 40)} ${hasTrunk ? 170 : 100}h${side * 25}`,
  );
  const [eye, gap, smile] = [between(7, 24), between(28, 50), between(-25, 45)];
  const crown =
    chance(0.6) &&
    `M${-across} ${-down * 0.4}Q${-across} ${-down * between(1.1, 1.5)} 0 ${-down * between(1, 1.3)}T${across} ${-down * 0.4}Q0 ${-down * between(0.5, 1)} ${-across} ${-down * 0.4}`;
  const whites = chance(0.5);
  const draw = (stroke: number, [hair, skin, top, line, limb]: string[]) =>
    `<g stroke="${line}" stroke-width="${ink}" stroke-linecap="round">` +
    `<path d="${limbs.join('')}" fill="none" stroke="${limb}" stroke-width="${stroke}"/>` +
    (hasTrunk
      ? `<rect x="${-girth}" y="${down}" width="${2 * girth}" height="${hips - down}" rx="25" fill="${top}" stroke="${limb}" stroke-width="${stroke}"/>`
      : '') +
    `<rect x="${-across}" y="${-down}" width="${2 * across}" height="${2 * down}" rx="${round}" fill="${skin}"/>` +
    [-gap, gap]
      .map(
        (x) =>
          `<ellipse cx="${x}" cy="-8" rx="${eye}" ry="${eye * 1.3}" fill="${whites && line === '#111' ? '#fff' : line}"/><circle cx="${x + 3}" cy="-6" r="3"/>`,
      )
      .join('') +
    `<path d="M-28 45q28 ${smile} 56 0" fill="none"/>${crown ? `<path d="${crown}" fill="${hair}" stroke="none"/>` : ''}</g>`;
  const fills = [
    pick(['#111', anyColour(random)]),
    pick(['#fff', anyColour(random)]),
    anyColour(random),
  ];
  return cutOut(
    '-315 -330 630 900',
    draw(ink, [...fills, '#111', '#111']),
    draw(ink + 24, ['#f00', '#0f0', '#ff0', '#0f0', '#ff0']),
  );
}

const emoji = fontkit.openSync(
  createRequire(import.meta.url).resolve(
    '@expo-google-fonts/noto-emoji/400Regular/NotoEmoji_400Regular.ttf',
  ),
);

/** A line drawing of Noto Emoji's, about 100 across and filled with a colour. */
export function drawEmoji(character: string, fill: string, ink: string): string {
  const path = emoji.glyphForCodePoint(character.codePointAt(0)).path.toSVG();
  const outlines = path.split(/(?=M)/).map((outline) => `<path d="${outline}" fill="${fill}"/>`);
  return `<g transform="translate(-52 30) scale(0.04 -0.04)">${outlines.join('')}<path d="${path}" fill="${ink}"/></g>`;
}

export function animal(random: Random): Promise<Cutout> {
  const isFace = random.chance(0.4);
  const character = random.pick([
    ...(isFace ? '🐶🐱🦊🐻🐼🐯🦁🐸🐵🐰🐲🤖👽' : '🐕🐈🐒🐧🐇🦉🐉🦖🐘🐢🦆🐎👻🐿'),
  ]);
  const hue = isFace ? '#0f0' : '#888';
  const fill = random.pick(['#fff', anyColour(random), anyColour(random)]);
  return cutOut(
    '-63 -90 126 180',
    drawEmoji(character, fill, '#111'),
    drawEmoji(character, hue, hue),
  );
}
