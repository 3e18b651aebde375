import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { effectOf, withPatches } from '@/lib/client/edits/documents';
import { withChangedScenes } from '@/lib/client/episodes/cache-episode';
import { addScene, joinScenes, moveScene, splitScene } from '@/lib/client/episodes/scene-edits';
import { placementOf, groupBySeason, slotBeside } from '@/lib/client/episodes/seasons';
import {
  addShot,
  duplicateShot,
  joinShots,
  moveShot,
  remove,
  slotAfterSteps,
  splitShot,
  type BoardChange,
} from '@/lib/client/episodes/shot-edits';
import { referencesOf, sentCountOf } from '@/lib/client/episodes/shot-references';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import { picture } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let app: Awaited<ReturnType<typeof startStudio>>;
let seriesId: string;

beforeAll(async () => {
  app = await startStudio({}, { dispatch: false });
  const outfits = [{ name: 'Oilskins', description: 'Yellow' }];
  const characters = [
    { name: 'Mara', outfits },
    { name: 'Pim', outfits },
  ];
  const series = { name: 'Harbour Lights', characters, props: [{ name: 'Rope' }] };
  ({ flowId: seriesId } = await app.admin.call('save_flow', series));
});
afterAll(() => app.stop());

const newEpisode = (scenes): Promise<Episode> =>
  app.admin.call('save_episode', { seriesId, scenes });
const actionsOf = ({ scenes }: Episode) =>
  scenes.map(({ shots }) => shots.map(({ action }) => action));
const shotsOf = ({ scenes }: Episode) => scenes.flatMap(({ shots }) => shots);

/** Saves as the board does, and checks that what it shows, early and afterwards, is what the studio has. */
async function apply(episode: Episode, edit: BoardChange): Promise<Episode> {
  const patch = edit(episode);
  if (!patch) return episode;
  const ids = { seriesId, episodeId: episode.episodeId };
  const terms = { baseVersion: episode.version, changedOnly: true };
  const answer = await app.admin.call('save_episode', { ...ids, ...patch, ...terms });
  const whole = await app.admin.call('get_episode', ids);
  expect(withChangedScenes(episode, answer) ?? whole).toEqual(whole);
  const { forward, back } = effectOf(episode, patch);
  expect(withPatches(episode, [forward]).scenes).toEqual(whole.scenes);
  expect(withPatches(whole, [back]).scenes).toEqual(episode.scenes);
  return whole;
}

it('splits a shot by sentences and speeches, and joins it again without loss', async () => {
  const words = {
    action: 'Rain falls. Mara climbs! The lamp is dark.',
    dialogue: 'Mara: Pim?\nPim (O.S.): Up here.',
    durationMs: 4_501,
  };
  const staging = { camera: 'Wide', cast: [{ name: 'Mara', outfit: 'Oilskins' }], props: ['Rope'] };
  const whole = await newEpisode([{ shots: [{ ...words, ...staging }, { action: 'Later.' }] }]);
  const split = await apply(whole, splitShot(shotsOf(whole)[0].id));
  expect(shotsOf(split)).toMatchObject([
    { action: 'Rain falls. Mara climbs!', dialogue: 'Mara: Pim?', durationMs: 2_251, ...staging },
    {
      action: 'The lamp is dark.',
      dialogue: 'Pim (O.S.): Up here.',
      durationMs: 2_250,
      ...staging,
    },
    { action: 'Later.' },
  ]);
  const [first, second] = shotsOf(split);
  expect((await apply(split, joinShots(first.id, second.id))).scenes).toEqual(whole.scenes);
});

it.each([
  [{ dialogue: 'Mara (O.S.): Pim? Come down.' }, ['Mara (O.S.): Pim?', 'Mara (O.S.): Come down.']],
  [{ dialogue: 'Mara: Come down, right now!' }, ['Mara: Come down,', 'Mara: right now!']],
  [{ action: 'Rain falls.', dialogue: 'Mara: Pim?' }, ['Rain falls.', 'Mara: Pim?']],
  [{ action: '“Rain” falls.' }, ['“Rain”', 'falls.']],
  [{ dialogue: 'Mara: Pim?' }, ['Mara: Pim?']],
  [{}, ['']],
])('never splits %j into an empty shot', async (shot, words) => {
  const whole = await newEpisode([{ shots: [{ ...shot, cast: [] }] }]);
  const split = await apply(whole, splitShot(shotsOf(whole)[0].id));
  expect(shotsOf(split).map(({ action, dialogue }) => action + dialogue)).toEqual(words);
});

it('splits a scene with its setting, and joins it again', async () => {
  const setting = {
    heading: 'EXT. PIER',
    lighting: 'Dusk',
    outfits: [{ name: 'Mara', outfit: 'Oilskins' }],
  };
  const shots = ['a', 'b', 'c'].map((action) => ({ action, cast: [{ name: 'Mara' }] }));
  const whole = await newEpisode([{ ...setting, shots }, { shots: [{ action: 'd' }] }]);
  const split = await apply(whole, splitScene(shotsOf(whole)[1].id));
  expect(actionsOf(split)).toEqual([['a'], ['b', 'c'], ['d']]);
  expect(split.scenes[1]).toMatchObject(setting);
  const joined = await apply(split, joinScenes(split.scenes[0].id, split.scenes[1].id));
  expect(joined.scenes).toEqual(whole.scenes);
});

it('leaves the first scene’s cast in their clothes when another joins it', async () => {
  const outfits = ['Mara', 'Pim'].map((name) => ({ name, outfit: 'Oilskins' }));
  const episode = await newEpisode([
    { shots: [{ cast: [{ name: 'Mara' }] }] },
    { outfits, shots: [{ cast: [{ name: 'Pim' }] }] },
  ]);
  const joined = await apply(episode, joinScenes(episode.scenes[0].id, episode.scenes[1].id));
  expect(shotsOf(joined)).toEqual(shotsOf(episode));
});

it('leaves the second scene’s cast in their clothes too', async () => {
  const shots = [{ cast: [{ name: 'Mara' }, { name: 'Pim' }] }];
  const episode = await newEpisode(
    ['Mara', 'Pim'].map((name) => ({ outfits: [{ name, outfit: 'Oilskins' }], shots })),
  );
  const joined = await apply(episode, joinScenes(episode.scenes[0].id, episode.scenes[1].id));
  expect(shotsOf(joined)).toEqual(shotsOf(episode));
});

it('adds a shot with no cast yet, a copy, and a scene, each in its place', async () => {
  let episode = await newEpisode([
    { shots: [{ action: 'a', cast: [{ name: 'Pim' }] }, { action: 'b' }] },
    {},
  ]);
  const [[a, b], [one, two]] = [shotsOf(episode), episode.scenes];
  for (const edit of [
    addShot(one.id, a.id),
    duplicateShot(b.id),
    addShot(two.id),
    addScene(one.id),
  ])
    episode = await apply(episode, edit);
  expect(actionsOf(episode)).toEqual([['a', '', 'b', 'b'], [''], ['']]);
  expect(shotsOf(episode)[1].cast).toEqual([]);
});

it('shows each move and removal early just as the studio then saves it', async () => {
  const scenes = ['abc', '', 'de', 'fghi'].map((letters) => ({
    shots: [...letters].map((action) => ({ action })),
  }));
  let episode = await newEpisode(scenes);
  const kinds = fc.constantFrom('step', 'step', 'step', 'step', 'scene', 'scene', 'remove');
  const steps = fc.tuple(kinds, fc.nat(), fc.constantFrom(-3, -1, 1, 3));
  for (const [kind, pick, by] of fc.sample(steps, { seed: 3, numRuns: 30 })) {
    const { id } = shotsOf(episode)[pick % shotsOf(episode).length];
    const slot = slotAfterSteps(episode, id, by);
    const [scene, after] = [episode.scenes[pick % 4], episode.scenes[(pick % 4) + by]];
    const edit =
      kind === 'remove'
        ? remove(id)
        : kind === 'step' && slot
          ? moveShot(id, slot)
          : moveScene(scene.id, after?.id);
    episode = await apply(episode, edit);
    expect(edit(episode)).toBeUndefined();
  }
  expect(episode.version).toBeGreaterThan(20);
});

it('counts a shot’s references as the studio sends them', async () => {
  const { call } = app.admin;
  const [face, coat, pier, style] = await Promise.all(
    ['face', 'coat', 'pier', 'style'].map(async (fileName) => {
      const contentBase64 = (await picture(fileName)).toString('base64');
      return (await call('upload_image', { fileName, contentBase64 })).uri;
    }),
  );
  const outfits = [{ name: 'Coat', description: 'Red', referenceImageUri: coat }];
  const flow = await call('save_flow', {
    name: 'Tides',
    styleImageUri: style,
    characters: [
      { name: 'Mara', visualDescription: 'Plain', referenceImageUri: face, outfits },
      { name: 'Pim' },
    ],
    locations: [{ name: 'Pier', visualDescription: 'Plain', referenceImageUri: pier }],
  });
  const shots = [
    { cast: [{ name: 'Mara', outfit: 'Coat' }, { name: 'Pim' }], layoutUri: face },
    { cast: [{ name: 'Mara' }], leaveOut: ['Mara', 'Series style'] },
    { layoutUri: pier },
  ];
  const { scenes } = await call('save_episode', {
    seriesId: flow.flowId,
    scenes: [{ location: 'Pier', shots }],
  });
  const { items } = await call('plan_generation', { seriesId: flow.flowId, kinds: ['shot'] });
  const counts = scenes[0].shots.map((shot) =>
    sentCountOf(referencesOf(flow, scenes[0], shot), scenes[0], shot),
  );
  expect(counts).toEqual([4, 1, 2]);
  expect(items.map(({ references }) => references.length)).toEqual(counts);
});

it('steps an episode through the seasons, keeping the series in their order', async () => {
  const seasons = [{ name: 'One' }, { name: 'Empty' }, { name: 'Two' }];
  const { flowId } = await app.admin.call('save_flow', { name: 'Tides', seasons });
  const save = (fields) => app.admin.call('save_episode', { seriesId: flowId, ...fields });
  const { episodeId } = await save({ title: 'A', season: 'One' });
  await save({ title: 'B', season: 'One' });
  await save({ title: 'C', season: 'Two' });
  const orders = [];
  for (;;) {
    const flow = await app.admin.call('get_flow', { flowId });
    orders.push(
      flow.episodes.map(({ title, season }) => (title === 'A' ? `A in ${season}` : title)).join(),
    );
    const slot = slotBeside(groupBySeason(flow), episodeId, 1);
    if (!slot) break;
    await save({ episodeId, ...placementOf(groupBySeason(flow), episodeId, slot) });
  }
  expect(orders).toEqual([
    'A in One,B,C',
    'B,A in One,C',
    'B,A in Empty,C',
    'B,A in Two,C',
    'B,C,A in Two',
  ]);
});
