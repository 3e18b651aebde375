import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { matchOneToOne } from '@/lib/local-models/likeness/match';
import { loadLikeness, type MeasurePicture } from '@/lib/local-models/likeness/measure-picture';
import { comparePalettes, type Palette, type Rgb } from '@/lib/local-models/likeness/palettes';
import { crop, wholeOf } from '@/lib/local-models/likeness/picture';
import { findRegions } from '@/lib/local-models/likeness/regions';
import { drawSketch } from '@/lib/sketch/draw-sketch';
import { hasLikenessModel, LIKENESS_WEIGHTS } from '../support/models';

describe('matching the cast to figures', () => {
  it('gives up the best pair when two others add up to more', () => {
    expect(
      matchOneToOne([
        [0.9, 0.8],
        [0.7, 0.1],
      ]),
    ).toEqual([1, 0]);
  });

  it('uses no figure twice, leaves none idle and finds the best total', () => {
    const best = ([row, ...rest]: number[][], free: number[]): number =>
      row
        ? Math.max(
            best(rest, free),
            ...free.map(
              (at) =>
                row[at] +
                best(
                  rest,
                  free.filter((other) => other !== at),
                ),
            ),
          )
        : 0;
    const tables = fc
      .nat(5)
      .chain((length) =>
        fc.array(
          fc.array(fc.integer({ min: 1, max: 20 }), { minLength: length, maxLength: length }),
          { minLength: 1, maxLength: 5 },
        ),
      );
    fc.assert(
      fc.property(tables, (scores) => {
        const matches = matchOneToOne(scores);
        const taken = matches.filter((at) => at !== undefined);
        expect(new Set(taken).size).toBe(taken.length);
        expect(taken.length).toBe(Math.min(scores.length, scores[0].length));
        const total = matches.reduce((sum, at, row) => sum + (scores[row][at] ?? 0), 0);
        expect(total).toBe(best(scores, [...scores[0].keys()]));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('finding figures among patches', () => {
  /** The size of each figure, in a grid drawn with h for hair, f for a face and t for clothes. */
  function sizesIn(...rows: string[]) {
    const parts = { '.': 'background', h: 'hair', f: 'face', t: 'top' };
    const none = { background: 0, hair: 0, face: 0, top: 0, bottom: 0, other: 0 };
    const patches = [...rows.join('')].map((mark) => ({ shares: { ...none, [parts[mark]]: 1 } }));
    return findRegions({ columns: rows[0].length, rows: rows.length, patches }).map(
      ({ length }) => length,
    );
  }

  it('finds nobody in a background', () => expect(sizesIn('...', '...')).toEqual([]));

  it('parts two bodies that touch', () =>
    expect(sizesIn('.f..f.', 'tttttt', 'tttttt')).toEqual([7, 7]));

  it('parts two heads whose hair touches', () =>
    expect(sizesIn('hhhh', 'fhhf', 't..t')).toEqual([5, 5]));

  it('joins a body to the head that floats above it', () =>
    expect(sizesIn('.f.', '...', 'ttt')).toEqual([4]));
});

describe('comparing colours', () => {
  const [RED, BLUE, WHITE]: Rgb[] = [
    [200, 40, 40],
    [40, 60, 200],
    [1, 1, 1],
  ];
  const mixed = (share: number): Palette => [
    { rgb: RED, share },
    { rgb: BLUE, share: 1 - share },
  ];

  it('forgives other proportions, but not a colour that is missing', () => {
    expect(comparePalettes(mixed(0.4), mixed(0.6), WHITE)).toBeCloseTo(1);
    expect(comparePalettes(mixed(1), mixed(0), WHITE)).toBeCloseTo(0);
  });

  it('sees a dim colour as the same under a dim light', () => {
    const dim: Palette = [{ rgb: [100, 20, 20], share: 1 }];
    expect(comparePalettes(dim, mixed(1), WHITE)).toBeLessThan(0.5);
    expect(comparePalettes(dim, mixed(1), [0.5, 0.5, 0.5])).toBeCloseTo(1);
  });
});

it.each([
  [1, 1],
  [1280, 1],
  [1, 1280],
  [1280, 720],
])('shows the network a bounded crop of %d by %d pixels', async (width, height) => {
  const picture = { rgb: new Uint8Array(width * height * 3), width, height };
  const { rgb } = await crop(picture, wholeOf(picture), 200);
  expect(rgb.length / 3 / 14 ** 2).toBeGreaterThan(150);
  expect(rgb.length / 3 / 14 ** 2).toBeLessThan(250);
});

describe.skipIf(!hasLikenessModel)('the real model', () => {
  const draw = (prompt: string, shown = {}, size = { width: 768, height: 432 }) =>
    drawSketch({
      prompt,
      seed: 1,
      references: Object.entries<Buffer>(shown).map(([label, bytes]) => ({ label, bytes })),
      ...size,
    });
  const sheet = (words: string, shown?) => draw(words, shown, { width: 768, height: 512 });
  const frame = (camera: string, shown: Record<string, Buffer>) => {
    const cast = Object.keys(shown).map((name) => `Cast: ${name} — `);
    const lines = [
      'A storyboard frame.',
      'Setting: INT. LIBRARY - DAY',
      `Camera: ${camera}`,
      ...cast,
    ];
    return draw(lines.join('\n'), shown);
  };

  let measure: MeasurePicture;
  const kept: Record<string, Buffer> = {};
  const judged = async (picture: Promise<Buffer>, ...names: string[]) =>
    measure(
      await picture,
      names.map((key) => ({ key, bytes: kept[key] })),
    );

  beforeAll(async () => {
    measure = await loadLikeness(readFileSync(LIKENESS_WEIGHTS));
    kept.Mara = await sheet('Character: A woman with long black hair, in a yellow coat');
    kept.Ivo = await sheet('Character: An old man with short grey hair, in a green sweater');
  });

  it('matches two figures to the cast in any order, and neither of them twice', async () => {
    const both = frame('Full', kept);
    expect(await judged(both, 'Ivo', 'Mara')).toMatchObject([
      { verdict: 'on_model' },
      { verdict: 'on_model' },
    ]);
    expect(await judged(frame('Close-up', { Mara: kept.Mara }), 'Ivo', 'Mara')).toMatchObject([
      { verdict: 'unsure' },
      { verdict: 'on_model' },
    ]);
  });

  it.each([
    ['Make her hair blonde', 'The hair has another colour.'],
    ['Give her a blue coat', 'The clothes have another colour.'],
  ])('calls "%s" drifted', async (change, reason) => {
    const Mara = await sheet(change, { Mara: kept.Mara });
    expect(await judged(frame('Medium', { Mara }), 'Mara')).toMatchObject([
      { verdict: 'drifted', reason },
    ]);
  });

  it('is unsure of a picture with nobody in it', async () => {
    const clear = sharp({ create: { width: 3, height: 2, channels: 4, background: '#0000' } });
    for (const picture of [
      draw('Location: A library'),
      clear.toColourspace('b-w').png().toBuffer(),
    ])
      expect(await judged(picture, 'Mara')).toMatchObject([{ score: 0, verdict: 'unsure' }]);
  });
});
