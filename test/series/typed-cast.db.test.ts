import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { castMends } from '@/lib/client/episodes/cast-mends';
import { addShot, duplicateShot, joinShots, splitShot } from '@/lib/client/episodes/shot-edits';
import { startStudio } from '../support/studio';

let app, agent, seriesId, episode;
const characters = [
  { name: 'Mara', visualDescription: 'A tall woman.', outfits: [{ name: 'Gala' }] },
  { name: 'Pim', visualDescription: 'A boy.' },
  { name: 'Teo', visualDescription: 'An old man.' },
];

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace(100);
});
afterAll(() => app.stop());
beforeEach(async () => {
  seriesId = await agent.newSeries({ characters });
});

const ids = () => ({ seriesId, episodeId: episode.episodeId });
const shots = () => episode.scenes.flatMap((scene) => scene.shots);
const casts = () => shots().map(({ cast }) => cast.map(({ name }) => name).join());
const notes = () => episode.notes.map(({ code, name }) => `${code} ${name}`);
const named = (...names) => names.map((name) => ({ name }));
const read = async () => (episode = await agent.call('get_episode', ids()));
const save = async (patch) => (episode = await agent.call('save_episode', { ...ids(), ...patch }));
const change = (at, fields, terms = {}) =>
  save({ shots: [{ id: shots()[at].id, ...fields }], ...terms });
const start = async (...list) =>
  (episode = await agent.call('save_episode', { seriesId, scenes: [{ shots: list }] }));

test('a new shot gets the people whom its words name, unless it states a cast', async () => {
  await start(
    { action: 'Teo sweeps.' },
    { action: 'Mara hands Pim the lantern.' },
    { action: 'She smiles.', dialogue: 'Teo (O.S.): Late.' },
    { dialogue: 'Teo (V.O.): It was May.', camera: 'Close-up' },
    { dialogue: 'Pim: Thanks, Mara.', camera: 'Two-shot' },
    { action: 'Mara waits.', cast: [] },
  );
  expect(casts()).toEqual(['Teo', 'Mara,Pim', 'Mara', '', 'Pim,Mara', '']);
  expect(notes()).toEqual(['named_not_in_cast Mara']);
});

test('a shot that is added empty follows what is typed, and an undo takes its cast back', async () => {
  await start({ action: 'Teo sweeps.' });
  await save(addShot(episode.scenes[0].id)(episode));
  expect(casts()).toEqual(['Teo', '']);
  await change(1, { action: 'Mara hands Pi' });
  await change(1, { cast: [{ name: 'Mara', outfit: 'Gala' }] });
  const requestId = randomUUID();
  await change(1, { action: 'Mara hands Pim the lantern.' }, { requestId });
  expect(shots()[1].cast).toEqual([
    { name: 'Mara', outfit: 'Gala' },
    { name: 'Pim', outfit: 'everyday' },
  ]);
  await agent.call('undo_saves', { flowId: seriesId, saves: [requestId] });
  await read();
  expect(casts()).toEqual(['Teo', 'Mara']);
  await change(1, { action: 'Pim waits.' });
  expect(casts()).toEqual(['Teo', 'Pim']);
});

test('a cast that someone chose is never overwritten', async () => {
  await start({ action: 'Rain.', cast: [] }, { action: 'Mara waits.' }, { action: 'Mara waits.' });
  await change(1, { cast: named('Mara', 'Teo') });
  await change(2, { action: 'Pim runs.', cast: named('Mara') });
  for (const at of [0, 1, 2]) await change(at, { action: 'Pim sits.' });
  expect(casts()).toEqual(['', 'Mara,Teo', 'Mara']);
});

test('new words recast only their own shot, and a line that is only reworded none', async () => {
  await start({ action: 'Teo sweeps.' }, { action: 'He stops.', dialogue: 'Mara: Go.' });
  await change(0, { action: 'Pim sweeps.' });
  await change(1, { dialogue: 'Mara: Go on.' });
  expect(casts()).toEqual(['Pim', 'Mara,Teo']);
  expect(notes()).toEqual(['named_not_in_cast Pim', 'cast_not_in_words Teo']);
});

test.each(['Pim leaves.', 'Teo and Mara eat.'])(
  'a listener gets a note once an earlier shot says %j',
  async (action) => {
    await start({ action: 'Pim and Mara eat.' }, { dialogue: 'Mara: Well.', camera: 'Two-shot' });
    await change(0, { action });
    expect([casts()[1], notes()]).toEqual(['Mara,Pim', ['cast_not_in_words Pim']]);
  },
);

test('someone who is renamed or removed stays in a shot while its words for them stay', async () => {
  await start(
    { action: 'Mara waits.' },
    { action: 'She smiles.' },
    { action: 'Mara greets Pim.' },
    { action: 'Mara sits.' },
    { action: 'Teo sweeps.' },
  );
  const [mara, , teo] = (await agent.call('get_flow', { flowId: seriesId })).characters;
  const requestId = randomUUID();
  await agent.call('save_flow', { flowId: seriesId, characters: [{ id: mara.id, name: 'Nora' }] });
  await agent.call('save_flow', { flowId: seriesId, remove: [teo.id], requestId });
  await read();
  for (const at of [0, 1, 4]) await change(at, { camera: 'Close-up' });
  await change(2, { action: 'Mara greets nobody.' });
  await change(3, { action: 'Pim sits.' });
  await agent.call('undo_saves', { flowId: seriesId, saves: [requestId] });
  await read();
  expect(casts()).toEqual(['Nora', 'Nora', 'Nora', 'Pim', 'Teo']);
});

test('a prompt casts a shot that has no other words', async () => {
  await start({ prompt: 'Mara hugs Pim.' }, { prompt: 'Mara waits.', cast: named('Teo') });
  await change(0, { prompt: 'Mara hugs Teo.' });
  expect([casts(), notes()]).toEqual([
    ['Mara,Teo', 'Teo'],
    ['named_not_in_cast Mara', 'cast_not_in_words Teo'],
  ]);
});

test('a purchase that asked for no plan is told of the notes and of a missing style', async () => {
  await start({ action: 'Mara waits.', cast: named('Teo') }, { action: 'Teo sweeps.' });
  const buy = (at) =>
    agent.call('create_candidates', { seriesId, subject: { kind: 'shot', id: shots()[at].id } });
  await agent.call('save_flow', { flowId: seriesId, visualStyle: '' });
  expect((await buy(0)).warnings).toEqual([
    expect.stringContaining('The action shows Mara'),
    expect.stringContaining('no style'),
  ]);
  await agent.call('save_flow', { flowId: seriesId, visualStyle: 'Ink.' });
  expect((await buy(1)).warnings).toBeUndefined();
});

test('choosing a cast does not clash with new words that were saved meanwhile', async () => {
  await start({ action: 'Teo sweeps.' });
  const baseVersion = episode.version;
  await change(0, { action: 'Pim sweeps.' });
  await change(0, { cast: named('Mara') }, { baseVersion });
  expect(shots()[0]).toMatchObject({ action: 'Pim sweeps.', cast: named('Mara') });
});

test('copies, halves and joins go on following their words', async () => {
  await start({ action: 'Teo sweeps. Pim sleeps.' });
  await save(splitShot(shots()[0].id)(episode));
  expect(casts()).toEqual(['Teo', 'Pim']);
  await save(duplicateShot(shots()[1].id)(episode));
  await change(2, { action: 'Mara waits.' });
  await save(joinShots(shots()[0].id, shots()[1].id)(episode));
  expect(casts()).toEqual(['Teo,Pim', 'Mara']);
  await change(0, { action: 'Teo sweeps.' });
  expect(casts()).toEqual(['Teo', 'Mara']);
});

test('a note comes before the charge, and one edit mends it', async () => {
  await start({ action: 'Mara hands Pim the lantern.', cast: named('Teo') });
  const subject = { kind: 'shot', id: shots()[0].id };
  const warned = async () =>
    [
      ...(await agent.call('plan_generation', ids())).warnings,
      ...((await agent.call('list_candidates', { seriesId, subject })).warnings ?? []),
    ].filter((warning) => warning.startsWith('Shot 1.1: The action shows Mara'));
  expect(await warned()).toHaveLength(2);
  const [mend] = castMends(shots()[0], episode.notes, characters);
  expect(mend.label).toBe('Cast Mara and Pim');
  await save(mend.change(episode));
  expect([casts(), notes(), await warned()]).toEqual([['Mara,Pim'], [], []]);
});

test('a settled doubt stays settled through a rename and a copy, until it comes anew', async () => {
  await start({ action: 'Teo and Pim eat.' }, { action: 'He coughs.' });
  expect(episode.notes).toMatchObject([{ code: 'cast_in_doubt', name: 'Teo', others: ['Pim'] }]);
  await change(1, { settleNotes: true });
  await change(1, { action: 'He coughs twice.' });
  const flow = await agent.call('get_flow', { flowId: seriesId });
  const renamed = { id: flow.characters[2].id, name: 'Matteo', aliases: ['Teo'] };
  await agent.call('save_flow', { flowId: seriesId, characters: [renamed] });
  expect((await read()).notes).toEqual([]);
  const copy = await agent.call('duplicate_flow', { flowId: seriesId });
  expect((await agent.call('get_episode', { seriesId: copy.flowId })).notes).toEqual([]);
  await change(1, { action: 'Pim coughs.' });
  await change(1, { action: 'He coughs.' });
  expect(notes()).toEqual(['cast_in_doubt Matteo']);
});

const SCRIPT =
  'INT. SHED - DAY\n\nMara waits.\n\nPIM\nHello.\n\nMARA\nLate.\n\nTEO (O.S.)\nOpen up.\n';
const importText = (text, more = {}) =>
  agent.call('import_file', { flowId: seriesId, fileName: 'one.fountain', text, ...more });

test('an import shows each cast in its preview, and its shots follow their words on the board', async () => {
  const preview = await importText(SCRIPT, { dryRun: true, showShots: true });
  const shown = preview.episodes[0].scenes[0].shots.map(({ cast }) =>
    cast.map(({ name }) => name).join(),
  );
  episode = { episodeId: (await importText(SCRIPT)).episodeIds[0] };
  await read();
  expect([shown, casts(), notes()]).toEqual([
    casts(),
    ['Mara', 'Pim,Mara', 'Mara,Pim', 'Mara'],
    [],
  ]);
  await change(0, { action: 'Mara and Pim wait.' });
  await change(2, { camera: 'Close-up' });
  await change(3, { camera: 'Close-up' });
  expect(casts()).toEqual(['Mara,Pim', 'Pim,Mara', 'Mara', 'Mara']);
  // The board keeps its close-up, so the new line brings no listener into it.
  await importText(SCRIPT.replace('Late.', 'Late again.'));
  await read();
  expect([shots()[2].dialogue, casts()[2]]).toEqual(['Mara: Late again.', 'Mara']);
});
