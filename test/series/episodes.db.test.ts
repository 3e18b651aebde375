import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { changeSetIdOf } from '@/lib/rules/change-set-id';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

let app, agent, person, seriesId, pilot, episodeId, ids;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace(100);
  person = await app.addMember(agent.workspaceId, 'editor');
});
afterAll(() => app.stop());
beforeEach(async () => {
  seriesId = await agent.newSeries({
    characters: [
      { ...MARA, aliases: ['Captain'], outfits: [{ name: 'Gala' }] },
      { name: 'Theo', visualDescription: 'Tall.' },
    ],
    locations: [{ name: 'Harbour' }],
    props: [{ name: 'Lantern' }],
  });
  pilot = await agent.call('save_episode', {
    seriesId,
    title: 'Pilot',
    season: 1,
    scenes: [
      {
        heading: 'EXT. HARBOUR - NIGHT',
        location: 'harbour',
        shots: [
          { action: 'a', cast: [{ name: 'captain' }], props: ['Lantern'], dialogue: 'MARA: Go.' },
          { action: 'b' },
        ],
      },
      { heading: 'INT. CABIN', shots: [{ action: 'c' }, { action: 'd' }] },
    ],
  });
  ({ episodeId } = pilot);
  const [first, second] = pilot.scenes;
  const shots = [...first.shots, ...second.shots].map(({ action, id }) => [action, id]);
  ids = { first: first.id, second: second.id, ...Object.fromEntries(shots) };
});

const save = (fields, by = agent) => by.call('save_episode', { seriesId, episodeId, ...fields });
const refusal = (fields) => agent.refusal('save_episode', { seriesId, episodeId, ...fields });
const read = (fields) => agent.call('get_episode', { seriesId, episodeId, ...fields });
const readFlow = () => agent.call('get_flow', { flowId: seriesId });
const saveFlow = (fields) => agent.call('save_flow', { flowId: seriesId, ...fields });
const order = ({ scenes }) => scenes.map(({ shots }) => shots.map((one) => one.action).join(''));
const undo = ({ version }) =>
  person.call('restore_version', {
    flowId: seriesId,
    episodeId,
    changeSetId: changeSetIdOf(episodeId, version),
  });

test('an episode reads back as it was saved, and its series lists it', async () => {
  expect(await read()).toEqual(pilot);
  expect(pilot.scenes[0]).toMatchObject({ location: 'Harbour' });
  expect(pilot.scenes[0].shots[0]).toMatchObject({
    cast: [{ name: 'Mara', outfit: 'everyday' }],
    props: ['Lantern'],
    dialogue: 'MARA: Go.',
    frameStatus: 'missing',
  });
  const flow = await readFlow();
  expect(flow.seasons).toMatchObject([{ name: 'Season 1' }]);
  expect(flow.episodes).toMatchObject([
    { episodeId, title: 'Pilot', season: 'Season 1', shotCount: 4, durationMs: 12_000 },
  ]);
  expect(await agent.call('save_flow', flow)).toEqual(flow);
  expect(await agent.call('save_episode', pilot)).toEqual(pilot);
});

test('a long one is read a scene at a time, and one shot is changed by its id alone', async () => {
  const second = await read({ sceneId: '2' });
  expect(order(second)).toEqual(['cd']);
  expect(second.outline).toMatchObject([{ id: ids.first, shotCount: 2 }, { id: ids.second }]);
  expect(await agent.call('get_episode', { seriesId, sceneId: ids.second })).toEqual(second);

  const shots = [{ id: ids.d, action: 'x' }];
  const saved = await agent.call('save_episode', { seriesId, shots, changedOnly: true });
  expect(order(saved)).toEqual(['cx']);
  expect(order(await read())).toEqual(['ab', 'cx']);
  expect(order(await read({ version: 1 }))).toEqual(['ab', 'cd']);
});

test('a rename reaches the cast and the dialogue, and a removed character comes back', async () => {
  const { characters, version } = await readFlow();
  const shot = async () => (await read()).scenes[0].shots[0];
  await saveFlow({ characters: [{ id: characters[0].id, name: 'Maren $&' }] });
  expect(await shot()).toMatchObject({ cast: [{ name: 'Maren $&' }], dialogue: 'Maren $&: Go.' });

  await saveFlow({ remove: [characters[0].id] });
  expect(await shot()).toMatchObject({ cast: [], dialogue: 'MARA: Go.' });
  expect((await agent.call('save_episode', await read())).version).toBe(1);
  await agent.call('restore_version', { flowId: seriesId, version });
  expect(await shot()).toEqual(pilot.scenes[0].shots[0]);
});

test("a scene's outfit dresses its shots, and a change within it is noted", async () => {
  const dressed = await save({
    scenes: [{ id: ids.first, outfits: [{ name: 'Mara', outfit: 'gala' }] }],
    shots: [{ id: ids.b, cast: [{ name: 'Mara', outfit: 'Gala' }] }],
  });
  const outfits = ({ scenes }) => scenes[0].shots.map(({ cast }) => cast[0].outfit);
  expect([outfits(dressed), dressed.notes]).toEqual([['Gala', 'Gala'], []]);
  const changed = await save({
    scenes: [{ id: ids.first, outfits: [{ name: 'Mara', outfit: 'spacesuit' }] }],
  });
  expect(outfits(changed)).toEqual(['spacesuit', 'spacesuit']);

  const dialogue = 'Theo: Wait.\nTheo: Please.\nRadio (V.O.): Storm.\nGull: Caw.';
  const { notes } = await save({
    shots: [{ id: ids.b, cast: [{ name: 'Mara', outfit: 'everyday' }], dialogue }],
  });
  expect(notes.map(({ code, name, shotId }) => [code, name, shotId])).toEqual([
    ['outfit_changes', 'Mara', ids.b],
    ['speaker_not_in_cast', 'Theo', ids.b],
    ['speaker_not_in_cast', 'Gull', ids.b],
  ]);
});

test('an outfit that a save names is worn, whatever that save does to the scene', async () => {
  const [plain, gala] = ['everyday', 'Gala'].map((outfit) => [{ name: 'Mara', outfit }]);
  const shots = [{ id: ids.a, cast: plain }];
  const named = await save({ scenes: [{ id: ids.first, outfits: gala }], shots });
  expect(named.scenes[0].shots[0].cast).toEqual(plain);

  await save({ shots: [{ id: ids.b, cast: [{ name: 'Mara' }] }] });
  const moved = await save({ shots: [{ id: ids.b, afterId: ids.d, cast: gala }] });
  expect(moved.scenes[1].shots[2].cast).toEqual(gala);
});

test('an episode sent back with a new outfit for a scene dresses its shots', async () => {
  pilot.scenes[0].outfits = [{ name: 'Mara', outfit: 'Gala' }];
  expect((await save(pilot)).scenes[0].shots[0].cast).toEqual(pilot.scenes[0].outfits);
});

test('an empty string clears a list of names', async () => {
  const { scenes } = await save({ shots: [{ id: ids.a, cast: '', props: '' }] });
  expect(scenes[0].shots[0]).toMatchObject({ cast: [], props: [] });
});

describe.each([
  ['adds last', () => ({ scenes: [{ id: ids.first, shots: [{ action: 'x' }] }] }), 'abx cd'],
  [
    'adds first',
    () => ({
      scenes: [{ id: ids.second, shots: [{ afterId: '', action: 'x' }, { action: 'y' }] }],
    }),
    'ab xycd',
  ],
  [
    'splits a shot',
    () => ({ shots: ['x', 'y'].map((action) => ({ afterId: ids.a, action })) }),
    'axyb cd',
  ],
  ['moves across scenes', () => ({ move: [{ id: ids.a, afterId: ids.c }] }), 'b cad'],
  ['moves to the top', () => ({ move: [{ id: ids.d, sceneId: ids.first }] }), 'dab c'],
  ['moves a scene', () => ({ move: [{ id: ids.second }] }), 'cd ab'],
  [
    'splits a scene',
    () => ({ scenes: [{ afterId: ids.first, shots: [{ id: ids.b }] }] }),
    'a b cd',
  ],
  [
    'joins scenes',
    () => ({
      scenes: [{ id: ids.first, shots: [{ id: ids.c }, { id: ids.d }] }],
      remove: [ids.second],
    }),
    'abcd',
  ],
  [
    'replaces a shot',
    () => ({ shots: [{ afterId: ids.a, action: 'x' }], remove: [ids.a] }),
    'xb cd',
  ],
  [
    'replaces a scene',
    () => ({ scenes: [{ afterId: ids.first, shots: [{ action: 'x' }] }], remove: [ids.first] }),
    'x cd',
  ],
  [
    'sets a field twice',
    () => ({ shots: ['x', 'y'].map((action) => ({ id: ids.a, action })) }),
    'yb cd',
  ],
  ['removes a scene', () => ({ remove: [ids.first] }), 'cd'],
  [
    'is sent back rearranged',
    () => {
      const [first, second] = pilot.scenes;
      const [[a, b], [c, d]] = [first.shots, second.shots];
      const scenes = [
        { ...second, shots: [d, { action: 'x' }, a, c] },
        { ...first, shots: [{ action: 'y' }, b] },
      ];
      return { ...pilot, scenes };
    },
    'dxac yb',
  ],
])('a save that %s', (_, patch, expected) => {
  test('does so, and is undone around a later edit', async () => {
    const saved = await save(patch(), person);
    expect(order(saved).join(' ')).toBe(expected);
    await save({ shots: [{ id: ids.d, camera: 'Wide' }] });
    expect(await undo(saved)).toMatchObject({ changed: true, left: [] });
    pilot.scenes[1].shots[1].camera = 'Wide';
    expect((await read()).scenes).toEqual(pilot.scenes);
  });
});

test('an undo never leaves a shot without its scene', async () => {
  const added = await save({ scenes: [{ heading: 'NEW' }] }, person);
  await save({ move: [{ id: ids.a, sceneId: added.scenes[2].id }] });
  expect((await undo(added)).left).toMatchObject([{ kind: 'scene', name: 'NEW' }]);

  const moved = await save({ move: [{ id: ids.c, afterId: ids.b }] }, person);
  await save({ remove: [ids.second] });
  expect((await undo(moved)).left).toContainEqual(expect.objectContaining({ id: ids.c }));
  expect(order(await read()).map((one) => [...one].sort().join(''))).toEqual(['bc', 'a']);
});

test('edits from one version merge, and a clash saves nothing', async () => {
  await save({
    move: [{ id: ids.a, afterId: ids.d }],
    shots: [{ id: ids.b, cast: [{ name: 'Theo' }] }],
  });
  const merged = await save({ baseVersion: 1, shots: [{ id: ids.a, action: 'x' }] });
  expect(order(merged)).toEqual(['b', 'cdx']);

  const clash = (fields) => refusal({ baseVersion: 1, title: 'Lost', ...fields });
  expect(await clash({ shots: [{ id: ids.b, cast: [{ name: 'Mara' }] }] })).toMatchObject({
    code: 'version_conflict',
    conflicts: [{ path: `shots.${ids.b}.cast`, current: ['Theo'] }],
  });
  // It holds a shot that the caller never saw there.
  expect((await clash({ remove: [ids.second] })).code).toBe('version_conflict');
  const afterMoved = { scenes: [{ id: ids.first, shots: [{ afterId: ids.a, action: 'y' }] }] };
  expect((await clash(afterMoved)).conflicts).toEqual([
    { path: `shots.${ids.a}.scene`, current: 'INT. CABIN' },
  ]);
  await save({ remove: [ids.first] });
  const intoRemoved = await clash({ scenes: [{ id: ids.first, shots: [{ action: 'y' }] }] });
  expect(intoRemoved.code).toBe('version_conflict');
  expect((await clash({ move: [{ id: ids.c, sceneId: ids.first }] })).conflicts).toEqual([
    { path: `scenes.${ids.first}`, current: null },
  ]);
  expect((await read()).title).toBe('Pilot');
});

test('saves at the same moment all count, and a repeated one counts once', async () => {
  const requestId = randomUUID();
  const add = (action, more) => save({ scenes: [{ id: ids.first, shots: [{ action }] }], ...more });
  await Promise.all([add('x'), add('y'), add('z', { requestId }), add('z', { requestId })]);
  expect([...order(await read())[0]].sort().join('')).toBe('abxyz');
  expect((await refusal({ requestId, title: 'Other' })).code).toBe('request_conflict');
});

test.each([
  [() => ({ shots: [{ id: ids.a, cast: [{ name: 'Nobody' }] }] }), 'not_found', /"Mara", "Theo"/],
  [
    () => ({ shots: [{ id: ids.a, cast: [{ name: 'Theo', outfit: 'Gala' }] }] }),
    'not_found',
    /Theo/,
  ],
  [() => ({ shots: [{ id: 'shot_0' }] }), 'not_found', /shot_0/],
  [() => ({ shots: [{ action: 'x' }] }), 'invalid_input', /afterId/],
  [() => ({ shots: [{ id: ids.a, frameUri: 'asset://img_0' }] }), 'not_found', /img_0/],
  [() => ({ scenes: [{ shots: Array(4997).fill({}) }] }), 'too_large', /5,000 shots/],
  [
    () => ({ version: 1, scenes: [{ id: ids.first, shots: [{ id: ids.a }, { id: ids.a }] }] }),
    'invalid_input',
    /listed twice/,
  ],
  [() => ({ afterEpisodeId: episodeId }), 'invalid_input', /another episode/],
  [() => ({ locked: true }), 'forbidden', /signed-in/],
])('a bad save names its cause and changes nothing (%#)', async (patch, code, cause) => {
  const error = await refusal({ season: 'Lost', ...patch() });
  expect([error.code, error.message]).toEqual([code, expect.stringMatching(cause)]);
  expect(await read()).toEqual(pilot);
  expect((await readFlow()).seasons).toHaveLength(1);
});

test('only a person changes a locked episode, also by restoring', async () => {
  await save({ locked: true }, person);
  expect((await refusal({ title: 'Mine' })).code).toBe('forbidden');
  const restore = { flowId: seriesId, episodeId, version: 1 };
  expect((await agent.refusal('restore_version', restore)).code).toBe('forbidden');
  expect((await save({ title: 'Ours' }, person)).title).toBe('Ours');
});

test('episodes are ordered, deleted and brought back to their place', async () => {
  const titles = async () => (await readFlow()).episodes.map(({ title }) => title);
  await agent.call('save_episode', { seriesId });
  await agent.call('save_episode', { seriesId, title: 'Teaser', afterEpisodeId: '' });
  await save({ removed: true });
  expect(await titles()).toEqual(['Teaser', 'Episode 2']);
  expect((await refusal({ title: 'Gone' })).next).toContain('removed: false');
  await save({ removed: false });
  expect(await titles()).toEqual(['Teaser', 'Pilot', 'Episode 2']);
  const misplaced = { flowId: seriesId, episodes: [{ title: 'Third' }] };
  expect((await agent.refusal('save_flow', misplaced)).next).toContain('save_episode');
});

test('history and search speak in names, and a copy of the series has the episode', async () => {
  await save({
    shots: [{ id: ids.c, cast: [{ name: 'Mara', outfit: 'Gala' }], dialogue: `Mara: ${seriesId}` }],
  });
  const { versions } = await agent.call('list_versions', { flowId: seriesId, episodeId });
  expect(versions[0].differences).toMatchObject([
    {
      kind: 'shot',
      name: 'Shot 2.1',
      fields: [{ after: `Mara: ${seriesId}` }, { after: 'Mara (Gala)' }],
    },
  ]);
  const { results } = await agent.call('search', { query: seriesId });
  expect(results).toMatchObject([
    { kind: 'shot', id: ids.c, ownerId: episodeId, ownerName: 'Pilot' },
  ]);

  const copy = await agent.call('duplicate_flow', { flowId: seriesId });
  await save({ title: 'Only here' });
  const copied = await agent.call('get_episode', { seriesId: copy.flowId });
  expect(copied).toMatchObject({
    title: 'Pilot',
    season: 'Season 1',
    scenes: (await read()).scenes,
  });
});

test("one save of an agent's change set is undone alone, and the set can still be undone", async () => {
  await save({ shots: [{ id: ids.c, action: 'x' }] });
  const { version } = await save({
    shots: [
      { id: ids.b, afterId: '' },
      { afterId: ids.b, action: 'y' },
    ],
  });
  await save({ shots: [{ id: ids.a, action: 'z' }] });
  const history = { flowId: seriesId, episodeId };
  await agent.call('restore_version', { ...history, undoVersion: version });
  expect(order(await read())).toEqual(['zb', 'xd']);
  const { versions } = await agent.call('list_versions', { ...history, grouped: true });
  expect(versions[0]).not.toHaveProperty('undoneInVersion');
  await undo(versions[0]);
  expect(order(await read())).toEqual(['ab', 'cd']);
  expect((await agent.refusal('restore_version', { ...history, undoVersion: 99 })).code).toBe(
    'not_found',
  );
});

test('one shot or scene of a save is undone alone, and history lists them as the board does', async () => {
  await save({ shots: [{ id: ids.b, durationMs: 1500 }] }, person);
  const { version, scenes } = await save({
    remove: [ids.b, ids.second],
    scenes: [
      {
        id: ids.first,
        shots: [{ id: ids.a, action: 'z' }, ...[...'wxy'].map((action) => ({ action }))],
      },
    ],
  });
  const history = { flowId: seriesId, episodeId };
  const changeSetId = changeSetIdOf(episodeId, version);
  const listed = async () =>
    (await agent.call('list_versions', { ...history, changeSetId })).versions[0];
  const { differences } = await listed();
  expect(differences.slice(4).map(({ id }) => id)).toEqual(scenes[0].shots.map(({ id }) => id));
  expect(differences.find(({ id }) => id === ids.b).fields).toContainEqual({
    field: 'durationMs',
    before: '1500',
    after: '',
  });

  const only = (onlyId) => ({ ...history, changeSetId, onlyId });
  const stranded = await person.call('restore_version', only(ids.c));
  expect(stranded).toMatchObject({ changed: false, left: [{ id: ids.c, reason: 'removed' }] });
  for (const id of [ids.b, ids.second, scenes[0].shots[2].id])
    await person.call('restore_version', only(id));
  expect(order(await read())).toEqual(['zbwy', 'cd']);
  expect(await listed()).not.toHaveProperty('undoneInVersion');
  expect((await person.refusal('restore_version', only('shot_other'))).code).toBe('not_found');
  const restore = { ...history, version: 1, onlyId: ids.a };
  expect((await person.refusal('restore_version', restore)).fields[0].path).toBe('onlyId');
});

test('an episode that is sent back after renames means what it meant when it was read', async () => {
  const { characters, locations, props, seasons } = await readFlow();
  const [{ id, outfits }] = characters;
  await saveFlow({ characters: [{ id, name: 'Maren' }] });
  await save({ scenes: [{ id: ids.first, outfits: [{ name: 'Maren', outfit: 'Gala' }] }] });
  const seen = await read();
  await saveFlow({
    characters: [{ id, name: 'Marit', outfits: [{ id: outfits[0].id, name: 'Ball' }] }],
    locations: [{ id: locations[0].id, name: 'Port' }],
    props: [{ id: props[0].id, name: 'Lamp' }],
    seasons: [{ id: seasons[0].id, name: 'Winter' }],
  });
  const renamed = await read();
  expect(await save(seen)).toEqual(renamed);

  seen.scenes[0].shots[1].dialogue = 'Maren: Now.';
  expect((await save(seen)).scenes[0].shots[1].dialogue).toBe('Marit: Now.');
  // This name was given up before that version.
  seen.scenes[0].shots[1].cast = [{ name: 'Mara' }];
  expect((await refusal(seen)).code).toBe('not_found');
});

test("a line that is edited during a rename, or its speaker's absence, stays theirs", async () => {
  const [{ id }] = (await readFlow()).characters;
  const { version } = await saveFlow({ characters: [{ id, name: 'Maren' }] });
  const say = async (dialogue) =>
    (await save({ shots: [{ id: ids.a, dialogue }] })).scenes[0].shots[0].dialogue;
  expect(await say('MARA: Go now.')).toBe('Maren: Go now.');
  await saveFlow({ remove: [id] });
  await say('MARA: Stay.');
  await agent.call('restore_version', { flowId: seriesId, version });
  expect((await read()).scenes[0].shots[0].dialogue).toBe('Maren: Stay.');
});

test('an agent cannot remove from the series what a locked episode uses', async () => {
  const { characters, locations, props, seasons, version } = await readFlow();
  const [mara, theo] = characters;
  const extra = (await saveFlow({ props: [{ name: 'Oar' }] })).props[1];
  const scenes = [{ id: ids.first, outfits: [{ name: 'Mara', outfit: 'Gala' }] }];
  await save({ locked: true, scenes, shots: [{ id: ids.b, props: ['Oar'] }] }, person);
  for (const { id, name } of [mara, mara.outfits[0], locations[0], props[0], seasons[0]]) {
    expect(await agent.refusal('save_flow', { flowId: seriesId, remove: [id] })).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining(`"${name}" cannot be removed: the episode "Pilot"`),
    });
  }
  expect((await agent.refusal('restore_version', { flowId: seriesId, version })).status).toBe(403);
  await saveFlow({ remove: [theo.id] });
  await person.call('save_flow', { flowId: seriesId, remove: [extra.id] });
});

test.each([
  [() => ({ remove: [ids.first] }), 'cd'],
  [() => ({ move: [{ id: ids.b }] }), 'ba cd'],
  [() => ({ shots: [{ afterId: ids.c, action: 'x' }] }), 'ab cxd'],
])(
  'a save without an episodeId finds it by the ids that it names (%#)',
  async (patch, expected) => {
    await agent.call('save_episode', { seriesId, ...patch() });
    expect(order(await read()).join(' ')).toBe(expected);
  },
);
