import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { drawSketch } from '@/lib/sketch/draw-sketch';
import { drawSheet } from '@/lib/sketch/draw/sheet';
import { drawShot } from '@/lib/sketch/draw/shot';
import { readSubject } from '@/lib/sketch/embedded-subject';
import type { Look } from '@/lib/sketch/look';
import { seededRandom, seededStreams, type Random } from '@/lib/sketch/random';
import { CLOTH_COLOURS } from '@/lib/sketch/read/colour-words';
import { anyLook, BODY, HAIR, type Cutout } from './cutouts';
import { anyPlacing, busyBackdrop, place, toPng } from './frames';
import { BUILDS, listSet, readCutout, STANDING } from './labelled-set';

export interface Trial {
  kind: string;
  picture: Buffer;
  /** Who is in it. */
  shown: string[];
}

export interface Trials {
  references: Record<string, Buffer>;
  trials: Trial[];
}

const DYES = [
  [200, 50, 30],
  [225, 190, 90],
  [50, 90, 200],
  [40, 150, 70],
  [140, 60, 170],
];

function dye(cutout: Cutout, colour: number[], isDyed: (label: number, down: number) => boolean) {
  const rgba = Buffer.from(cutout.rgba);
  cutout.labels.forEach((label, pixel) => {
    if (!isDyed(label, pixel / cutout.labels.length)) return;
    const shade = 0.75 + rgba[pixel * 4 + 1] / 1020;
    rgba.set(
      colour.map((value) => value * shade),
      pixel * 4,
    );
  });
  return { ...cutout, rgba };
}

/** Each character's first picture is its reference, and the others are tried in every way. */
export async function setTrials(names: string[], seed: number): Promise<Trials> {
  const random = seededRandom(seed);
  const set = listSet();
  const trials: Trial[] = [];
  const inFrame = async (cutout: Cutout) => {
    const frame = await busyBackdrop(random);
    return toPng(await place(frame, cutout, anyPlacing(random, frame, cutout)));
  };
  for (const name of names) {
    const add = (kind: string, picture: Buffer, ...others: string[]) =>
      trials.push({ kind, picture, shown: [name, ...others] });
    for (const file of set[name].slice(1)) {
      add('plain', readFileSync(file));
      add('busy', await inFrame(await readCutout(file)));
    }
    for (const [index, file] of set[name].slice(1, STANDING - 1).entries()) {
      const cutout = await readCutout(file, BUILDS[name]);
      const other = random.pick(names.filter((one) => one !== name));
      const apart = random.between(0.12, 0.28) * random.pick([-1, 1]);
      let frame = await busyBackdrop(random, [960, 540]);
      for (const [side, figure] of [cutout, await readCutout(random.pick(set[other]))].entries()) {
        const height = random.between(0.55, 0.9);
        frame = await place(frame, figure, {
          x: 0.5 + (side ? apart : -apart),
          top: 0.96 - height,
          height,
        });
      }
      add('two', await toPng(frame), other);
      if (!BUILDS[name]) continue;
      const isCoat = (label: number, down: number) => label === BODY && down < BUILDS[name][2];
      add('hair', await inFrame(dye(cutout, DYES[index], (label) => label === HAIR)));
      add('coat', await inFrame(dye(cutout, DYES[index], isCoat)));
    }
  }
  const references = Object.fromEntries(names.map((name) => [name, readFileSync(set[name][0])]));
  return { references, trials };
}

const toPicture = (drawing: string, { width, height }) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${drawing}</svg>`,
    ),
  )
    .png({ compressionLevel: 1 })
    .toBuffer();

const streamsOf = (random: Random) =>
  seededStreams({ layout: random.between(0, 1e6), detail: random.between(0, 1e6) });

/** A frame as the studio's own `sketch` draws it, in any place, light and shape. */
async function sketchFrame(random: Random, looks: Look[], framing: string) {
  const setting = random.pick([
    'INT. KITCHEN',
    'INT. LIBRARY',
    'INT. WORKSHOP',
    'EXT. FOREST',
    'EXT. HARBOUR',
    'EXT. CITY STREET',
  ]);
  const prompt = `A storyboard frame.\nSetting: ${setting} - ${random.pick(['DAY', 'DUSK', 'NIGHT'])}`;
  const { shot } = await readSubject(
    await drawSketch({ prompt, width: 32, height: 18, seed: 1, references: [] }),
  );
  const cast = looks.map((look) => ({
    look,
    feeling: random.pick(['glad', 'angry', 'afraid', 'sad', undefined]),
    gesture: random.pick(['wave', 'walk', 'think', 'sit', 'talk', undefined]),
  }));
  const size = random.pick([
    { width: 960, height: 540 },
    { width: 540, height: 960 },
  ]);
  return toPicture(
    drawShot({ ...shot, framing, cast, isDim: random.chance(0.2) }, size, streamsOf(random)),
    size,
  );
}

/** People whom `sketch` makes up, each with the sheet that it draws as the reference. */
export async function sketchTrials(count: number, seed: number): Promise<Trials> {
  const random = seededRandom(seed);
  const looks = Array.from({ length: count }, () => anyLook(random));
  const nameOf = (look: Look) => `person ${looks.indexOf(look) + 1}`;
  const [references, trials]: [Trials['references'], Trial[]] = [{}, []];
  for (const look of looks) {
    const size = random.pick([
      { width: 1024, height: 1024 },
      { width: 1152, height: 768 },
    ]);
    const backdrop = {
      paper: '#f6f0e4',
      halo: '#eadfcb',
      panel: random.pick(['#8fb8c9', '#e2a98b', '#a9c39a']),
    };
    references[nameOf(look)] = await toPicture(
      drawSheet({ look, backdrop, mood: 'friendly', ...size }, streamsOf(random)),
      size,
    );
    const add = async (kind: string, framing: string, drawn: Look, ...others: Look[]) =>
      trials.push({
        kind,
        picture: await sketchFrame(random, [drawn, ...others], framing),
        shown: [look, ...others].map(nameOf),
      });
    for (const framing of ['wide', 'full', 'medium', 'bust', 'face'])
      await add('busy', framing, look);
    const other = random.pick(looks.filter((one) => one !== look));
    await add('two', random.pick(['full', 'medium']), look, other);
    await add('behind', 'shoulder', look, other);
    await add('tiny', 'vista', look);

    const unlike = (colour: string, options: string[]) =>
      random.pick(options.filter((option) => distance(option, colour) > 90));
    const framing = () => random.pick(['wide', 'full', 'medium', 'bust']);
    const hairColour = unlike(look.person.hairColour, [
      '#1c1a1c',
      '#e3c26b',
      '#b5442a',
      '#d8d8d8',
      '#3f66c4',
    ]);
    if (!look.clothes.hat && look.person.hair !== 'Bald')
      await add('hair', framing(), { ...look, person: { ...look.person, hairColour } });
    const slot = look.clothes.outer ? 'outer' : 'top';
    const coat = {
      ...look.clothes[slot],
      colour: unlike(look.clothes[slot].colour, Object.values(CLOTH_COLOURS)),
    };
    await add('coat', framing(), { ...look, clothes: { ...look.clothes, [slot]: coat } });
  }
  return { references, trials };
}

function distance(one: string, other: string) {
  const [from, to] = [one, other].map((colour) => Buffer.from(colour.slice(1), 'hex'));
  return Math.hypot(...[...from].map((value, at) => value - to[at]));
}
