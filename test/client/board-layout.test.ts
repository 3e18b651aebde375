import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeScenes, rowsWithin, shotBeside, topOf } from '@/lib/client/episodes/board-layout';
import { sceneWith } from './episode-fixtures';

function scenesOf(counts: number[]) {
  return counts.map((count, sceneIndex) => {
    const ids = Array.from({ length: count }, (_, index) => `${sceneIndex + 1}.${index + 1}`);
    const scene = sceneWith(`${sceneIndex + 1}`, ids);
    return { scene, sceneIndex, shots: scene.shots };
  });
}

it('draws exactly the cards that reach into the window', () => {
  const counts = fc.array(fc.nat(30), { maxLength: 8 });
  fc.assert(
    fc.property(counts, fc.integer({ min: 1, max: 6 }), fc.nat(6_000), (sizes, columns, from) => {
      const [grid, to] = [{ columns, rowPx: 270 }, from + 900];
      const placed = placeScenes(scenesOf(sizes), grid);
      const drawn = placed.flatMap((one) => {
        const [first, end] = rowsWithin(one, grid, from, to);
        return one.shots.slice(first * columns, end * columns);
      });
      const reaching = placed
        .flatMap(({ shots }) => shots)
        .filter(
          ({ id }) => topOf(placed, grid, id) < to && topOf(placed, grid, id) + grid.rowPx > from,
        );
      expect(drawn).toEqual(reaching);
    }),
    { seed: 7 },
  );
});

it.each([
  ['1.5', 'right', '3.1'],
  ['3.1', 'left', '1.5'],
  ['1.3', 'down', '1.5'],
  ['1.5', 'down', '3.2'],
  ['3.1', 'up', '1.4'],
  ['1.2', 'up', undefined],
  ['3.2', 'right', undefined],
] as const)('goes from shot %s %s to %s, past an empty scene', (id, direction, expected) => {
  expect(shotBeside(scenesOf([5, 0, 2]), 3, id, direction)?.id).toBe(expected);
});
