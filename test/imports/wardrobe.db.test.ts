import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';
import { importEpisode, uploadFrame } from './episodes';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const TEXT = `EXT. ALLEY - NIGHT

A narrow alley, packed with shoppers. A neon sign reads "LUCKY EEL".

MARA (30s, black hair, yellow rain jacket, round glasses) carries a dented brass lantern. She is soaked.

MARA
Open up.

INT. INN - CONTINUOUS

Mara sets the lantern on the table. A loud BANG. She rubs her hands.

MARA
A room, please.

INT. BEDROOM - LATER

Mara, now in a blue kimono, sits at the table. Another BANG. She warms her hands.

MARA
Better.

EXT. ALLEY - THE NEXT MORNING

Mara walks away.
`;
const FILE = { fileName: 'Inn.fountain', text: TEXT };
const ALL = { accept: ['Kimono', 'Lantern'] };
const DRESSED = [
  '',
  'everyday Lantern',
  'everyday Lantern',
  'everyday Lantern',
  'everyday',
  'Kimono',
  'Kimono',
  'everyday',
];

const dressingOf = (shots) =>
  shots.map(({ cast, props }) => [...cast.map(({ outfit }) => outfit), ...props].join(' '));
const promptsOf = async (input) =>
  (await agent.call('plan_generation', { ...input, prompts: true })).items.map(
    ({ prompt }) => prompt,
  );
const having = (prompts, words) => prompts.map((prompt) => Number(words.test(prompt))).join('');

test('a change of clothes and a recurring object are suggested, and the prompts follow the script without them', async () => {
  const { flowId, at, revise, read } = await importEpisode(agent, FILE);
  expect((await revise(TEXT, { dryRun: true })).suggested).toEqual([
    { kind: 'prop', name: 'Lantern', visualDescription: 'Dented brass lantern' },
    { kind: 'outfit', name: 'Kimono', character: 'Mara', visualDescription: 'A blue kimono' },
  ]);
  expect(await agent.call('get_flow', { flowId })).toMatchObject({
    props: [],
    characters: [{ outfits: [] }],
  });
  const prompts = await promptsOf(at);
  expect(having(prompts, /^Wearing: a blue kimono/m)).toBe('00000110');
  expect(having(prompts, /^Cast:.*rain jacket/m)).toBe('01111001');
  expect(having(prompts, /^Cast:.*round glasses/m)).toBe('01111111');
  expect(having(prompts, /^Condition: soaked/m)).toBe('01111000');
  expect(having(prompts, /^Location:.*shoppers/m)).toBe('00000000');
  expect(having(prompts.slice(0, 3), /^Location:.*LUCKY EEL/m)).toMatch(/^1.0$/);
  const sceneId = (await read()).scenes[1].id;
  expect(having(await promptsOf({ ...at, sceneId }), /^Condition: soaked/m)).toBe('11');
});

test('what is accepted is worn and carried, also when accepted late, again, or after an undo', async () => {
  const { flowId, at, shots, revise } = await importEpisode(agent, FILE);
  const bare = dressingOf(await shots());
  const requestId = randomUUID();
  const { previewToken } = await revise(TEXT, { ...ALL, dryRun: true });
  expect(await revise(TEXT, { ...ALL, requestId, previewToken })).toMatchObject({
    suggested: [],
    outfits: [{ character: 'Mara', name: 'Kimono' }],
  });
  expect(dressingOf(await shots())).toEqual(DRESSED);
  expect(having(await promptsOf(at), /^Wearing: Kimono. A blue kimono/m)).toBe('00000110');
  expect(having(await promptsOf(at), /^Condition: soaked/m)).toBe('01111000');
  for (const again of [{ ...ALL, requestId, previewToken }, ALL, {}])
    expect(await revise(TEXT, again)).toMatchObject({
      suggested: [],
      episodes: [{ change: 'unchanged' }],
    });

  await agent.call('undo_saves', { flowId, saves: [requestId] });
  expect(dressingOf(await shots())).toEqual(bare);
  await revise(TEXT, { accept: ['outfit: Mara: Kimono', 'prop: Lantern'] });
  expect(dressingOf(await shots())).toEqual(DRESSED);
  await expect(revise(TEXT, { accept: ['Tuxedo'] })).rejects.toThrow('Tuxedo');
});

test('what the series has is used without asking, but an unchanged script changes no shot', async () => {
  const { flowId, shots, revise } = await importEpisode(agent, FILE);
  const before = await shots();
  await agent.call('save_flow', {
    flowId,
    characters: [
      { name: 'Mara', outfits: [{ name: 'Festival', description: 'A blue silk kimono' }] },
    ],
    props: [{ name: 'Brass lantern' }],
  });
  expect(await revise(TEXT)).toMatchObject({ suggested: [], props: [] });
  expect(await shots()).toEqual(before);

  const other = await importEpisode(agent, {
    ...FILE,
    text: TEXT.replaceAll('Mara ', 'Then Mara ').replaceAll('.\n', '!\n'),
    flowId,
    title: 'Two',
  });
  expect(dressingOf(await other.shots())).toEqual(
    DRESSED.map((one) => one.replace('Kimono', 'Festival').replace('Lantern', 'Brass lantern')),
  );
});

test('a new draft moves the change of clothes, and spares what a person chose', async () => {
  const { shots, save, revise } = await importEpisode(agent, { ...FILE, ...ALL });
  const [, , carrying, , , , better] = await shots();
  await save({
    shots: [
      { id: carrying.id, props: [] },
      { id: better.id, cast: [{ name: 'Mara', outfit: 'spacesuit' }] },
    ],
  });
  const draft = TEXT.replace('She rubs her hands.', 'She changes into a blue kimono.');
  await revise(draft);
  expect(dressingOf(await shots()).slice(2)).toEqual([
    'everyday',
    'Kimono Lantern',
    'Kimono',
    'Kimono',
    'spacesuit',
    'everyday',
  ]);
  await revise(TEXT);
  expect(dressingOf(await shots()).slice(3, 6)).toEqual(DRESSED.slice(3, 6));
});

test('typed shots are dressed by the same rules, and a shot with a frame is left alone', async () => {
  const { flowId, at, shots, save } = await importEpisode(agent, { ...FILE, ...ALL });
  const [, , , sets, room, , better] = await shots();
  await save({
    shots: [
      { afterId: better.id, action: 'Mara lifts the lantern.' },
      { id: room.id, frameUri: await uploadFrame(agent, flowId) },
    ],
  });
  await save({
    shots: [{ id: sets.id, action: 'Mara puts down the lantern and changes into her kimono.' }],
  });
  expect(dressingOf(await shots()).slice(3)).toEqual([
    'Kimono Lantern',
    'everyday',
    'Kimono',
    'Kimono',
    'Kimono Lantern',
    'everyday',
  ]);

  await save({ shots: [{ afterId: better.id, action: 'Mara is covered in flour.', props: [] }] });
  expect(having(await promptsOf(at), /^Condition: covered in flour/m)).toBe('000000110');
  await save({ shots: [{ id: (await shots()).at(-2).id, prompt: 'Mara is clean.' }] });
  expect(having(await promptsOf(at), /^Condition: covered in flour/m)).toBe('000000100');
});

test('a scene in another outfit has the everyday clothes in no line of its prompts', async () => {
  const { at, read, save } = await importEpisode(agent, { ...FILE, ...ALL });
  const sceneId = (await read()).scenes[0].id;
  await save({ scenes: [{ id: sceneId, outfits: [{ name: 'Mara', outfit: 'Kimono' }] }] });
  const prompts = await promptsOf({ ...at, sceneId });
  expect(having(prompts, /^Wearing: Kimono/m)).toBe('011');
  expect(having(prompts, /jacket/)).toBe('000');
});

test('the references of other outfits are drawn without the everyday clothes', async () => {
  const { flowId } = await importEpisode(agent, { ...FILE, ...ALL });
  const promptFor = async (look) =>
    (
      await agent.call('list_candidates', {
        seriesId: flowId,
        subject: { kind: 'character', name: 'Mara', ...look },
      })
    ).nextDrawing.prompt;
  expect(await promptFor({ view: 'turnaround' })).toContain('rain jacket');
  for (const look of [
    { outfit: 'Kimono' },
    { outfit: 'Kimono', view: 'turnaround' },
    { outfit: 'spacesuit' },
  ])
    expect(await promptFor(look)).toContain('Character: 30s, black hair, round glasses\n');
});
