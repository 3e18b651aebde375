import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';
import { importEpisode } from './episodes';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const seriesOf = (...names) =>
  agent.call('save_flow', { name: 'Alike', characters: names.map((name) => ({ name })) });
const namesIn = async (flowId) =>
  (await agent.call('get_flow', { flowId })).characters.map(({ name }) => name);
const rename = (flowId, { id }, name) =>
  agent.call('save_flow', { flowId, characters: [{ id, name }] });

test('Mara and Mara (young) each have their own lines, and are renamed one at a time', async () => {
  const { flowId, characters } = await seriesOf('Mara', 'Mara (young)');
  const dialogue = [
    'Mara: Who is there?',
    'Mara (young): You were.',
    'Mara (whispering): No.',
    'Mara (young) (V.O.): Yes.',
  ].join('\n');
  const scenes = [{ shots: [{ dialogue }] }];
  await agent.call('save_episode', { seriesId: flowId, title: 'One', scenes });
  const said = async () =>
    (await agent.call('get_episode', { seriesId: flowId })).scenes[0].shots[0].dialogue;
  expect(await said()).toBe(dialogue);

  await rename(flowId, characters[0], 'Marit');
  expect(await said()).toBe(dialogue.replace(/Mara(?! \(young)/g, 'Marit'));
  await rename(flowId, characters[1], 'Girl');
  expect(await said()).toBe(
    dialogue.replaceAll('Mara (young)', 'Girl').replaceAll('Mara', 'Marit'),
  );
});

test('a script casts Mara (young) for her lines, in each draft', async () => {
  const { flowId, characters } = await seriesOf('Mara', 'Mara (young)');
  const text = 'INT. LOFT - DAY\n\nDust.\n\nMARA\nWho is there?\n\nMARA (YOUNG)\nYou were once.\n';
  const { shots, revise } = await importEpisode(agent, { flowId, fileName: 'a.fountain', text });
  expect((await shots()).slice(1)).toMatchObject([
    { dialogue: 'Mara: Who is there?', cast: [{ name: 'Mara' }, { name: 'Mara (young)' }] },
    {
      dialogue: 'Mara (young): You were once.',
      cast: [{ name: 'Mara (young)' }, { name: 'Mara' }],
    },
  ]);
  await rename(flowId, characters[1], 'Girl');
  await revise(text.replace('once', 'then'));
  expect((await shots())[2]).toMatchObject({
    dialogue: 'Girl: You were then.',
    cast: [{ name: 'Girl' }, { name: 'Mara' }],
  });
  expect(await namesIn(flowId)).toEqual(['Mara', 'Girl']);
});

test('Sıla and Sila are two in a cast list, in a shot and in a rename', async () => {
  const list = { fileName: 'cast.csv', text: 'Name,Appearance\nSıla,Tall\nSila,Short' };
  const { flowId } = await agent.call('import_file', list);
  const { characters } = await agent.call('get_flow', { flowId });
  expect(characters).toMatchObject([
    { name: 'Sıla', visualDescription: 'Tall' },
    { name: 'Sila', visualDescription: 'Short' },
  ]);
  const text = 'Shot,Action,Dialogue\n1,Sıla waits.,Sıla: Gel.\n2,Sila runs.,Sila: Geldim.';
  const { shots } = await importEpisode(agent, { flowId, fileName: 'shots.csv', text });
  await rename(flowId, characters[0], 'Ada');
  expect(await shots()).toMatchObject([
    { dialogue: 'Ada: Gel.', cast: [{ name: 'Ada' }] },
    { dialogue: 'Sila: Geldim.', cast: [{ name: 'Sila' }] },
  ]);
});

test('the cue SILA is Sıla where there is no Sila, also after her rename', async () => {
  const { flowId, characters } = await seriesOf('Sıla');
  const text = 'INT. LOFT - DAY\n\nSILA\nGel.\n';
  const { revise } = await importEpisode(agent, { flowId, fileName: 'a.fountain', text });
  expect(await namesIn(flowId)).toEqual(['Sıla']);
  await rename(flowId, characters[0], 'Ada');
  await revise(text.replace('Gel', 'Git'));
  expect(await namesIn(flowId)).toEqual(['Ada']);
});
