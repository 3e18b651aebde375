import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { drawSketch, type SketchRequest } from '@/lib/sketch/draw-sketch';
import { readSubject, subjectToXmp } from '@/lib/sketch/embedded-subject';
import { lookSchema, type Look } from '@/lib/sketch/look';
import { CLOTH_COLOURS, HAIR_COLOURS, SKIN_TONES } from '@/lib/sketch/read/colour-words';
import { COSTUMES, GARMENTS } from '@/lib/sketch/read/garment-words';
import { HAIR_NOUNS } from '@/lib/sketch/read/hair';

const SIZE = 256;
const EDIT = 'Picture to edit';
const MARA =
  'Character: A woman with dark brown skin, short curly black hair and round glasses. ' +
  'She wears a mustard yellow jacket over a white shirt, navy trousers and red boots.';
const OTHER_KINDS = [
  `${MARA}\nView: turnaround`,
  `${MARA}\nView: expressions`,
  'Location: a kitchen',
  'Prop: a red lantern',
  'Style board: warm gouache',
];

function draw(prompt: string, rest: Partial<SketchRequest> = {}): Promise<Buffer> {
  return drawSketch({ prompt, width: SIZE, height: SIZE, seed: 1, references: [], ...rest });
}

function drawFrom(bytes: Buffer, prompt: string, label = 'kept'): Promise<Buffer> {
  return draw(prompt, { seed: 99, references: [{ label, bytes }] });
}

async function lookIn(image: Buffer): Promise<Look> {
  const subject = await readSubject(image);
  return lookSchema.parse(subject && 'look' in subject && subject.look);
}

/** Counts in the standing figure's half of a square sheet, where there are no swatches. */
async function pixelsOnFigure(image: Buffer, colour: string): Promise<number> {
  const half = { left: 0, top: 0, width: SIZE / 2, height: SIZE };
  const pixels = await sharp(image).extract(half).raw().toBuffer();
  let count = 0;
  for (let at = 0; at < pixels.length; at += 3) {
    if (`#${pixels.toString('hex', at, at + 3)}` === colour) count++;
  }
  return count;
}

describe('drawing', () => {
  it.each([
    [1024, 1024],
    [384, 256],
    [256, 384],
    [180, 320],
    [420, 180],
    [1, 1],
  ])('gives a PNG of exactly %i by %i', async (width, height) => {
    for (const prompt of [MARA, 'a forest at night', ...OTHER_KINDS]) {
      const metadata = await sharp(await draw(prompt, { width, height })).metadata();
      expect(metadata).toMatchObject({ format: 'png', width, height });
    }
  });

  it('paints the figure in the described colours', async () => {
    const image = await draw(MARA);
    const { mustard, white, navy, red, green } = CLOTH_COLOURS;
    for (const colour of [SKIN_TONES.dark, HAIR_COLOURS.black, mustard, white, navy, red]) {
      expect(await pixelsOnFigure(image, colour), colour).toBeGreaterThan(60);
    }
    expect(await pixelsOnFigure(image, green)).toBe(0);
  });

  it('shows the face but not the everyday clothes in a spacesuit', async () => {
    const image = await draw(`${MARA}\nOutfit: spacesuit. A teal pressure suit.`);
    expect(await pixelsOnFigure(image, CLOTH_COLOURS.teal)).toBeGreaterThan(1500);
    expect(await pixelsOnFigure(image, SKIN_TONES.dark)).toBeGreaterThan(60);
    expect(await pixelsOnFigure(image, CLOTH_COLOURS.mustard)).toBe(0);
  });

  it('gives the same bytes for the same request', async () => {
    expect((await draw(MARA)).equals(await draw(MARA))).toBe(true);
  });

  it.each([MARA, ...OTHER_KINDS])('gives visibly different candidates of %j', async (prompt) => {
    const candidates = await Promise.all(
      [1, 2, 3, 4].map(async (seed) =>
        sharp(await draw(prompt, { seed }))
          .raw()
          .toBuffer(),
      ),
    );
    for (const [index, first] of candidates.entries()) {
      for (const second of candidates.slice(index + 1)) {
        const changed = first.filter((value, at) => Math.abs(value - second[at]!) > 12).length;
        expect(changed / first.length).toBeGreaterThan(0.05);
      }
    }
  });

  it('draws any text, and leaves a subject that can be read back', async () => {
    const word = fc.oneof(
      fc.constantFrom(...GARMENTS.keys(), ...COSTUMES.keys(), ...HAIR_NOUNS),
      fc.constantFrom(...Object.keys(CLOTH_COLOURS), 'no', 'is', ',', 'striped', 'girl', 'beard'),
      fc.constantFrom(
        '\nCharacter:',
        '\nOutfit:',
        '\nStyle:',
        '\nProp:',
        '\nLocation:',
        '\nStyle board:',
        '\nView: turnaround',
        '\nDirection:',
        'kitchen',
        'constructor',
        '"/><g>&',
        '🧑‍🚀',
      ),
      fc.string({ unit: 'binary' }),
    );
    const seed = fc.integer({ min: 0, max: 2 ** 32 - 1 });
    await fc.assert(
      fc.asyncProperty(
        fc.array(word, { maxLength: 30, size: 'max' }),
        seed,
        async (words, seed) => {
          const image = await draw(words.join(' '), { seed, width: 48, height: 48 });
          expect(await readSubject(image)).not.toBeNull();
        },
      ),
      { seed: 20240607, numRuns: 80 },
    );
  });

  it.each(['a', ' ', '9', 'red ', 'hair is ', 'no, ', '\n'])(
    'draws from 32,000 characters of %j',
    async (piece) => {
      const image = await draw(piece.repeat(32_000 / piece.length));
      expect(await readSubject(image)).not.toBeNull();
    },
  );
});

describe('references', () => {
  it('keeps the person in a new outfit', async () => {
    const kept = await draw('Character: A man with a beard and glasses');
    const { person } = await lookIn(kept);
    const image = await drawFrom(
      kept,
      'Character: A man with a beard and glasses\nOutfit: spacesuit.',
    );
    expect((await lookIn(image)).person).toEqual(person);
    expect(await pixelsOnFigure(image, person.skin)).toBeGreaterThan(40);
  });

  it('changes only what an edit names', async () => {
    const kept = await draw('an elderly woman in a green coat');
    const before = await lookIn(kept);
    expect(await lookIn(await drawFrom(kept, 'give the woman a red coat'))).toEqual({
      ...before,
      clothes: { ...before.clothes, outer: { kind: 'coat', colour: CLOTH_COLOURS.red } },
    });
    expect(await lookIn(await drawFrom(kept, 'add glasses'))).toEqual({
      ...before,
      person: { ...before.person, glasses: expect.any(String), glassesColour: expect.any(String) },
    });
    expect((await lookIn(await drawFrom(kept, 'take off her coat'))).clothes.outer).toBeNull();
  });

  it('keeps a landscape through a change of time', async () => {
    const edited = await drawFrom(await draw('a castle in the desert'), 'make it night', EDIT);
    expect(await readSubject(edited)).toMatchObject({
      scene: { terrain: 'desert', landmark: 'castle', time: 'night' },
    });
  });

  it('draws a view in the kept face and clothes, changed only by the direction', async () => {
    const kept = await draw('Character: a sailor');
    const before = await lookIn(kept);
    const view = 'Character: a sailor\nOutfit: Sunday best\nView: turnaround, four figures';
    expect(await readSubject(await drawFrom(kept, view))).toMatchObject({
      view: 'turnaround',
      look: before,
    });
    const redressed = `Outfit: a spacesuit\n${view}\nReference 1 shows Ada. Keep this face, and change only the clothes.`;
    expect((await lookIn(await drawFrom(kept, redressed))).clothes.spacesuit).not.toBeNull();
    const { clothes } = await lookIn(await drawFrom(kept, `${view}\nDirection: with a red scarf`));
    expect(clothes).toEqual({
      ...before.clothes,
      neck: { kind: 'scarf', colour: CLOTH_COLOURS.red },
    });
  });

  it.each<[string, string, object]>([
    [
      `${MARA}\nView: turnaround`,
      'a green jacket',
      { view: 'turnaround', look: { clothes: { outer: { colour: CLOTH_COLOURS.green } } } },
    ],
    [
      'Name: Lighthouse kitchen\nLocation: small',
      'a woman at night',
      { room: { kind: 'kitchen', time: 'night' } },
    ],
    [
      'Name: Old bridge\nLocation: in a forest',
      'at dusk',
      { scene: { terrain: 'forest', time: 'dusk' } },
    ],
    [
      'Name: Map chest\nProp: oak',
      'paint it blue, like her coat',
      { prop: { kind: 'chest', main: CLOTH_COLOURS.blue } },
    ],
    [
      'Style board: cool',
      'more coral',
      { board: { colours: expect.arrayContaining([CLOTH_COLOURS.coral]) } },
    ],
  ])('keeps the kind and arrangement of %j through an edit', async (prompt, words, expected) => {
    const original = await draw(prompt);
    const { seeds } = (await readSubject(original))!;
    expect(await readSubject(await drawFrom(original, words, EDIT))).toMatchObject({
      ...expected,
      seeds,
    });
  });

  it('stays close to a picture that it is asked for more of', async () => {
    const first = await draw('Character: someone');
    const more = await drawFrom(first, 'Character: someone', 'More like this');
    expect(await lookIn(more)).toEqual(await lookIn(first));
    expect(more.equals(first)).toBe(false);
  });

  it('takes colours from the style board, and never a face', async () => {
    const style = await draw('Style board: neon');
    expect(
      await readSubject(await drawFrom(style, 'Location: a desert', 'Series style')),
    ).toMatchObject({
      scene: { terrain: 'desert', landmark: null },
      palette: { paper: '#232842' },
    });
    const withFace = await drawFrom(await draw('an old sailor'), MARA, 'Series style');
    expect(withFace.equals(await draw(MARA, { seed: 99 }))).toBe(true);
  });

  it('changes nothing outside a mask', async () => {
    const bytes = await draw('Location: a kitchen');
    const half = { width: SIZE / 2, height: SIZE };
    const mask = await sharp({ create: { ...half, channels: 4, background: '#000' } })
      .extend({ right: half.width, background: '#0000' })
      .png()
      .toBuffer();
    const edited = await draw('at night', { references: [{ label: EDIT, bytes }], mask });
    const isSame = async (left: number) => {
      const part = (image: Buffer) =>
        sharp(image)
          .extract({ ...half, left, top: 0 })
          .raw()
          .toBuffer();
      return (await part(bytes)).equals(await part(edited));
    };
    expect([await isSame(0), await isSame(half.width)]).toEqual([true, false]);
  });

  it('draws as if a foreign, broken or tampered reference were not there', async () => {
    const kept = await draw('an old sailor');
    const look = await lookIn(kept);
    const tampered = (person: object): Promise<Buffer> =>
      sharp(kept)
        .withXmp(subjectToXmp({ look: { ...look, person: { ...look.person, ...person } } }))
        .toBuffer();
    const references = [
      await sharp(kept).jpeg().toBuffer(),
      await sharp(kept).webp().toBuffer(),
      await sharp(kept).withXmp('<x sketch:subject="bm90IGpzb24="/>').toBuffer(),
      await tampered({ skin: '"/><rect width="999" height="999"/>' }),
      await tampered({ hair: 'constructor' }),
      kept.subarray(0, 20),
      Buffer.alloc(0),
    ];
    const alone = await draw(MARA, { seed: 99 });
    for (const bytes of references) expect((await drawFrom(bytes, MARA)).equals(alone)).toBe(true);
  });
});
