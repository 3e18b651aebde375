import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boardOf, startEpisode } from '@/lib/flows/episodes/stored-episode';
import { mergeDraft } from '@/lib/imports/episodes/merge-draft';

/** A script is a list of scenes, each its heading and then the words of its shots. */
function merge({ draft = [], ...board }, script) {
  const news = script.map(([heading, ...actions]) => ({
    key: heading,
    store: (scene) => ({ ...scene, heading }),
    shots: actions.map((action) => ({
      key: action,
      text: action,
      store: (shot) => ({ ...shot, action }),
    })),
  }));
  return mergeDraft({ ...startEpisode('flow_1'), ...board }, draft, news);
}

const scriptOf = (episode) =>
  boardOf(episode).map(({ scene, shots }) => [scene.heading, ...shots.map(({ action }) => action)]);
const idsOf = (episode) => boardOf(episode).flatMap(({ shots }) => shots.map(({ id }) => id));

const action = fc.constantFrom('a', 'b', 'c', 'd e f', 'd e g', 'h', 'i', 'j');
const scene = fc.tuple(
  fc.constantFrom('X', 'Y', 'Z'),
  fc.array(action, { minLength: 1, maxLength: 5 }),
);
const script = fc.array(
  scene.map(([heading, actions]) => [heading, ...actions]),
  { maxLength: 5 },
);
const SEEDED = { seed: 7, numRuns: 400 };

test('an untouched board becomes the new draft, and no shot whose words remain loses its id', () => {
  fc.assert(
    fc.property(script, script, (one, other) => {
      const first = merge({}, one);
      const second = merge(first, other);
      expect(scriptOf(second)).toEqual(other);
      expect(new Set(idsOf(second)).size).toBe(second.shots.length);
      for (const words of new Set(first.shots.map((shot) => shot.action))) {
        const [before, after] = [first, second].map(({ shots }) =>
          shots.flatMap((shot) => (shot.action === words ? shot.id : [])),
        );
        expect(after.filter((id) => before.includes(id))).toHaveLength(
          Math.min(before.length, after.length),
        );
      }
    }),
    SEEDED,
  );
});

test('the same draft again undoes nothing, and no draft loses a shot that was added by hand', () => {
  fc.assert(
    fc.property(
      script,
      script,
      fc.array(fc.nat(), { minLength: 40, maxLength: 40 }),
      (one, other, dice) => {
        const first = merge({}, [...one, ['W', 'k']]);
        const scenes = first.scenes.filter((_, index) => index === 0 || dice[index] % 4).reverse();
        const shots = [
          ...first.shots.filter((_, index) => dice[index + 6] % 4),
          { id: 'own', action: 'own' },
        ]
          .map((shot, index) => ({ ...shot, scene: scenes[dice[index] % scenes.length].id }))
          .reverse();
        const board = { ...first, scenes, shots };
        expect(boardOf(merge(board, [...one, ['W', 'k']]))).toEqual(boardOf(board));
        const ids = idsOf(merge(board, other));
        expect(ids).toContain('own');
        expect(new Set(ids).size).toBe(ids.length);
      },
    ),
    SEEDED,
  );
});

test('a line that is said twice keeps its own id when a third is put before it', () => {
  const first = merge({}, [['X', 'a', 'b', 'no', 'c', 'no', 'd']]);
  const second = merge(first, [['X', 'no', 'a', 'b', 'no', 'c', 'no', 'd']]);
  expect(idsOf(second).slice(1)).toEqual(idsOf(first));
});
