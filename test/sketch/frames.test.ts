import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { SHOT_FRAMINGS, SHOT_SIZES } from '@/lib/rules/episodes/camera';
import { drawSketch } from '@/lib/sketch/draw-sketch';
import { readSubject } from '@/lib/sketch/embedded-subject';
import { readActing, wordsAbout } from '@/lib/sketch/read/acting';
import { readCamera } from '@/lib/sketch/read/camera';
import { CLOTH_COLOURS } from '@/lib/sketch/read/colour-words';

const SIZE = { width: 192, height: 108 };
const MARA = 'Cast: Dr. Mara — A woman in a magenta sweater';

const draw = (prompt: string, shown = {}, rest = {}) =>
  drawSketch({
    prompt,
    seed: 1,
    references: Object.entries<Buffer>(shown).map(([label, bytes]) => ({ label, bytes })),
    ...SIZE,
    ...rest,
  });
const frame = (lines: string[], shown?, rest?) =>
  draw(['A storyboard frame.', ...lines].join('\n'), shown, rest);
const shotIn = async (image: Promise<Buffer>) => (await readSubject(await image)).shot;

async function pixelsNear(image: Promise<Buffer>, colour: string): Promise<number> {
  const pixels = await sharp(await image)
    .raw()
    .toBuffer();
  const wanted = Buffer.from(colour.slice(1), 'hex');
  let count = 0;
  for (let at = 0; at < pixels.length; at += 3)
    if (wanted.every((value, channel) => Math.abs(pixels[at + channel] - value) < 20)) count++;
  return count;
}

describe('a frame', () => {
  it('shows the people, outfits, place and props of its references, whatever the words say', async () => {
    const shown = {
      'Dr. Mara': await draw('Character: A girl with red pigtails'),
      'Ivo, Oil skins': await draw('Character: An old man in a yellow coat'),
      'St. Anne': await draw('Location: A library'),
      Luck: await draw('Prop: A green lantern'),
    };
    const [mara, ivo, library, lantern] = await Promise.all(Object.values(shown).map(readSubject));
    const lines = [
      'Location: St. Anne. A beach',
      MARA,
      'Cast: Ivo — A boy',
      'Wearing: Oil skins. Blue',
    ];
    const shot = await shotIn(frame([...lines, 'Prop: Luck — A sword'], shown));
    expect(shot.cast.map(({ look }) => look)).toEqual([mara.look, ivo.look]);
    expect(shot).toMatchObject({
      place: { room: library.room },
      placeSeeds: library.seeds,
      props: [lantern.prop],
    });
  });

  it('keeps the face when the outfit has no picture', async () => {
    const kept = await draw('Character: A girl with red pigtails');
    const shot = await shotIn(frame([MARA, 'Wearing: Rain. A blue coat'], { 'Dr. Mara': kept }));
    expect(shot.cast[0].look).toMatchObject({
      person: (await readSubject(kept)).look.person,
      clothes: { outer: { kind: 'coat', colour: CLOTH_COLOURS.blue } },
    });
  });

  it('draws whatever has no picture alike in every frame', async () => {
    const lines = ['Setting: INT. ATTIC - DAY', 'Cast: Ivo — ', 'Prop: Key — '];
    const [one, other] = [frame(lines), frame(lines, {}, { seed: 2 })];
    expect(await shotIn(one)).toEqual(await shotIn(other));
    expect((await one).equals(await other)).toBe(false);
  });

  it('shows someone larger as the camera comes nearer', async () => {
    const areas = await Promise.all(
      ['Extreme wide', 'Wide', 'Full', 'Medium'].map((size) =>
        pixelsNear(frame([`Camera: ${size}`, MARA]), CLOTH_COLOURS.magenta),
      ),
    );
    expect(areas[0]).toBeGreaterThan(0);
    for (const index of [1, 2, 3]) expect(areas[index]).toBeGreaterThan(1.5 * areas[index - 1]);
  });

  it('is tinted by its lighting, and dark at night', async () => {
    const means = async (...lines) =>
      (await sharp(await frame(lines)).stats()).channels.map(({ mean }) => mean);
    const [[red, , blue], [warmRed, , warmBlue], [nightRed]] = await Promise.all([
      means(),
      means('Lighting: candlelight'),
      means('Setting: НАТ. ПОЛЕ - НОЧЬ'),
    ]);
    expect(warmRed / warmBlue).toBeGreaterThan((1.1 * red) / blue);
    expect(nightRed).toBeLessThan(red / 2);
  });

  it('changes in an edit only what the instruction names', async () => {
    const before = frame(['Camera: Wide', 'Action: Mara waves.', MARA]);
    const after = await shotIn(draw('Make it a close-up', { 'Picture to edit': await before }));
    expect(after).toEqual({ ...(await shotIn(before)), framing: 'face' });
  });

  it('is drawn at its size for any camera, action and crowd', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...SHOT_SIZES, ...SHOT_FRAMINGS),
        fc.constantFrom('', 'They sit.', 'All run in the rain.', '<svg> & "Ы"'),
        fc.constantFrom(0, 1, 2, 13),
        fc.constantFrom(0, 1, 7),
        fc.constantFrom(SIZE, { width: 54, height: 96 }),
        async (camera, action, people, things, size) => {
          const many = (length, line) => Array.from({ length }, (_, index) => line + index);
          const lines = [...many(people, 'Cast: P'), ...many(things, 'Prop: car ')];
          const image = frame(
            [`Camera: ${camera}, dutch`, `Action: ${action}`, ...lines],
            {},
            size,
          );
          expect(await sharp(await image).metadata()).toMatchObject(size);
          expect((await shotIn(image)).cast).toHaveLength(Math.min(people, 12));
        },
      ),
      { seed: 5, numRuns: 20 },
    ));
});

it('has a framing of its own for each shot size', () => {
  const framings = SHOT_SIZES.map((size) => readCamera(`${size}, low angle`).framing);
  expect(framings.join(' ')).toBe('vista wide full medium bust face eyes insert');
  expect(readCamera('Over the shoulder').framing).toBe('shoulder');
});

it.each([
  ['Mara waves at Ivo.', 'wave', undefined],
  ['Mara and Ivo run.', 'run', 'run'],
  ['Mara points while the old Ivo sits.', 'point', 'sit'],
  ['IVO shrugged. They dance.', 'cheer', 'shrug'],
])('finds who does what in "%s"', (action, ...gestures) => {
  const about = wordsAbout(action, ['Mara Voss', 'Old Ivo']);
  expect(about.map((words) => readActing(words).gesture)).toEqual(gestures);
});
