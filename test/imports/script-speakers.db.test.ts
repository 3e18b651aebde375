import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';
import { importEpisode, storeDigestsOnly, uploadFrame } from './episodes';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const seriesOf = async (...names) =>
  (await agent.call('save_flow', { name: 'Tide', characters: names.map((name) => ({ name })) }))
    .flowId;

test('the cue SILA is Sıla where Sila exists too, with a warning, unless the caller chooses', async () => {
  const flowId = await seriesOf('Sila', 'Sıla');
  const file = { flowId, fileName: 'a.fountain', text: 'INT. LOFT - DAY\n\nSILA\nGel.\n' };
  const { warnings } = await agent.call('import_file', { ...file, dryRun: true });
  expect(warnings).toContainEqual(expect.stringMatching(/SILA.*"Sıla", "Sila".*for "Sıla"/));
  const { shots } = await importEpisode(agent, file);
  expect(await shots()).toMatchObject([{ dialogue: 'Sıla: Gel.', cast: [{ name: 'Sıla' }] }]);

  const chosen = await importEpisode(agent, { ...file, title: 'Two', castAs: { SILA: 'Sila' } });
  expect(await chosen.shots()).toMatchObject([{ cast: [{ name: 'Sila' }] }]);
});

test('a speech for all shows those who are there, and an exit the one who spoke', async () => {
  const text = 'ACT I\nTeo: Now.\nMara: Ready?\nPim: Yes. [Exit.]\nAll: Heave!';
  const { shots } = await importEpisode(agent, { fileName: 'a.txt', text });
  const casts = (await shots()).map(({ cast }) => cast.map(({ name }) => name));
  expect(casts.slice(-2)).toEqual([['Pim'], ['Mara', 'Teo']]);
});

test('a script that the first release cut otherwise keeps every frame when it comes again', async () => {
  const seriesId = await seriesOf('Mara', 'Pim', 'All');
  const frameUri = await uploadFrame(agent, seriesId);
  const cut = [
    ['', 'Mara: Ready? [Exit Pim.]'],
    ['Mara, Pim: Heave!', ''],
    ['', 'All: Ho!'],
    ['CURTAIN', ''],
  ].map(([action, dialogue]) => ({ action, dialogue, frameUri }));
  const scenes = [
    { heading: 'Scene 1: A boat drifts into the bay.', shots: [{ frameUri }] },
    { heading: 'Scene 2', shots: cut },
  ];
  const { episodeId } = await agent.call('save_episode', { seriesId, title: 'Tide', scenes });
  const read = () => agent.call('get_episode', { seriesId, episodeId });
  const framed = async () =>
    (await read()).scenes.flatMap(({ shots }) =>
      shots.flatMap((one) => (one.frameUri ? one.id : [])),
    );
  await storeDigestsOnly(app.db, await read());
  const before = await framed();

  const text = [scenes[0].heading, 'Scene 2', ...cut.map((one) => one.action + one.dialogue)].join(
    '\n',
  );
  await agent.call('import_file', { flowId: seriesId, episodeId, fileName: 'a.txt', text });
  expect(before).toHaveLength(5);
  expect((await framed()).sort()).toEqual(before.sort());
});
