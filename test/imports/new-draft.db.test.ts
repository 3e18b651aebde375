import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { picture } from '../doubles/pictures';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';
import { importEpisode, storeDigestsOnly, uploadFrame } from './episodes';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const SCRIPT = `EXT. PIER - NIGHT

Rain falls on the planks. A lamp swings in the wind.

MARA
Eleven boats went out this morning.

PIM
I can see nine of them from here.

INT. SHED - DAY

Pim mends a green net by the stove.
`;

const imported = (text = SCRIPT) => importEpisode(agent, { fileName: 'Pier.fountain', text });
const revisionOf = ({ episodes }) => episodes[0].revision;

describe('what only the board changed stays', () => {
  test('typed lighting, when the heading changes', async () => {
    const { read, save, revise } = await imported();
    const [{ id }] = (await read()).scenes;
    await save({ scenes: [{ id, lighting: 'One green lamp' }] });
    expect(revisionOf(await revise(SCRIPT.replace('PIER', 'QUAY')))).toMatchObject({
      scenes: [{ id, fields: ['heading', 'location'] }],
      conflicts: [],
    });
    const dawn = await revise(SCRIPT.replace('PIER - NIGHT', 'QUAY - DAWN'));
    expect(revisionOf(dawn).conflicts).toMatchObject([
      { id, field: 'lighting', base: 'Night', board: 'One green lamp', file: 'Dawn' },
    ]);
    expect((await read()).scenes[0]).toMatchObject({
      heading: 'EXT. QUAY - DAWN',
      lighting: 'One green lamp',
    });
  });

  test('typed lighting, when the heading and each shot of its scene change', async () => {
    const { read, save, revise } = await imported();
    const [, { id }] = (await read()).scenes;
    await save({ scenes: [{ id, lighting: 'Firelight' }] });
    await revise(SCRIPT.replace('SHED', 'LOFT').replace('green', 'torn'));
    expect((await read()).scenes).toMatchObject([
      {},
      { id, location: 'Loft', lighting: 'Firelight', shots: [{}] },
    ]);
  });

  test('a typed action or dialogue, when the other changes in draft after draft', async () => {
    const { shots, save, revise } = await imported();
    const [rain, eleven] = await shots();
    await save({
      shots: [
        { id: rain.id, dialogue: 'Pim: Brr.' },
        { id: eleven.id, action: 'She counts.' },
      ],
    });
    for (const word of ['Snow', 'Hail']) {
      const result = await revise(SCRIPT.replace('Rain', word).replace('boats', word));
      expect(revisionOf(result).conflicts).toEqual([]);
      expect((await shots()).slice(0, 2)).toMatchObject([
        { action: rain.action.replace('Rain', word), dialogue: 'Pim: Brr.' },
        { action: 'She counts.', dialogue: eleven.dialogue.replace('boats', word) },
      ]);
    }
  });

  test('and once a draft has caught up with it, the next may change it', async () => {
    const { shots, save, revise } = await imported();
    const [{ id, action }] = await shots();
    await save({ shots: [{ id, action: action.replace('Rain', 'Snow') }] });
    for (const word of ['Snow', 'Hail']) await revise(SCRIPT.replace('Rain', word));
    expect((await shots())[0].action).toContain('Hail');
  });

  test('a new name, and the old one does not return', async () => {
    const { flowId, shots, revise } = await imported();
    const { characters, locations } = await agent.call('get_flow', { flowId });
    const renamed = await agent.call('save_flow', {
      flowId,
      characters: [{ id: characters[0].id, name: 'Marit' }],
      locations: [{ id: locations[0].id, name: 'Jetty' }],
    });
    for (const word of ['Twelve', 'Twenty']) {
      const result = await revise(SCRIPT.replace('Eleven', word));
      expect(revisionOf(result)).toMatchObject({ changed: 1, scenes: [], conflicts: [] });
      expect((await shots())[1]).toMatchObject({
        dialogue: `Marit: ${word} boats went out this morning.`,
        cast: [{ name: 'Marit' }, { name: 'Pim' }],
      });
    }
    expect((await agent.call('get_flow', { flowId })).version).toBe(renamed.version);
  });
});

describe('a shot that was joined or split', () => {
  test.each([
    ['Eleven', 'Twelve'],
    ['nine', 'eight'],
  ])('keeps its frame and says each line once, when "%s" changes', async (word, other) => {
    const { flowId, shots, save, revise } = await imported();
    const [, mara, pim] = await shots();
    const frameUri = await uploadFrame(agent, flowId);
    const dialogue = `${mara.dialogue}\n${pim.dialogue}`;
    await save({ shots: [{ id: mara.id, dialogue, frameUri }], remove: [pim.id] });
    await revise(SCRIPT.replace(word, other));
    expect((await shots()).filter((shot) => shot.dialogue)).toMatchObject([
      { id: mara.id, frameUri, dialogue: dialogue.replace(word, other) },
    ]);
  });

  test.each([
    ['Rain', 'Snow'],
    ['lamp', 'sign'],
  ])('has each sentence in one half, when "%s" changes', async (word, other) => {
    const { read, shots, save, revise } = await imported();
    const [{ id, action }] = await shots();
    const halves = action.split(/(?<=\.) /);
    await save({
      shots: [
        { id, action: halves[0] },
        { afterId: id, action: halves[1] },
      ],
    });
    await revise(SCRIPT.replace(word, other));
    expect((await read()).scenes[0].shots.map((shot) => shot.action).filter(Boolean)).toEqual(
      halves.map((half) => half.replace(word, other)),
    );
  });
});

describe('a conflict', () => {
  const DRAFT = SCRIPT.replace('green', 'torn');

  async function rewritten() {
    const episode = await imported();
    const { id } = (await episode.shots()).at(-1);
    const typed = { id, action: 'Sparks.', frameUri: await uploadFrame(agent, episode.flowId) };
    await episode.save({ shots: [typed] });
    return { ...episode, typed, last: async () => (await episode.shots()).at(-1) };
  }

  test('leaves a rewritten shot with its frame, and is asked about until someone chooses', async () => {
    const { revise, typed, last } = await rewritten();
    const draft = DRAFT.replace('Rain', 'Snow');
    const conflicts = [{ id: typed.id, field: 'action', board: 'Sparks.', take: 'board' }];
    const unasked = await revise(draft);
    expect(revisionOf(unasked)).toMatchObject({ removed: 0, added: 0, conflicts });
    expect(unasked.warnings).toEqual([expect.stringContaining('nobody chose: 1')]);
    expect(await last()).toMatchObject(typed);

    expect(revisionOf(await revise(draft, { resolve: 'file' })).changed).toBe(1);
    expect(await last()).toMatchObject({ ...typed, action: 'Pim mends a torn net by the stove.' });
  });

  test('that was settled for the board is not asked about again', async () => {
    const { revise, typed, last } = await rewritten();
    await revise(DRAFT, { resolve: [{ id: typed.id, field: 'action', take: 'board' }] });
    expect(revisionOf(await revise(DRAFT.replace('Rain', 'Snow'))).conflicts).toEqual([]);
    expect(await last()).toMatchObject(typed);
  });

  test('is settled over MCP, with the choices as a list or as its JSON', async () => {
    const { inputFor, typed, last } = await rewritten();
    const mcp = await connectMcp('modern', app.url, agent.key, app.fetch);
    const resolve = [{ id: typed.id, field: 'action', take: 'file' }];
    const preview = await mcp.call('import_file', inputFor(DRAFT, { resolve, dryRun: true }));
    expect(revisionOf(preview).conflicts).toMatchObject(resolve);
    expect(await mcp.refusal('import_file', inputFor(DRAFT, { resolve: 'mine' }))).toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining('"board", "file"'),
    });
    const { previewToken } = preview;
    const asText = JSON.stringify(resolve);
    await mcp.call('import_file', inputFor(DRAFT, { resolve: asText, previewToken }));
    expect((await last()).action).toContain('torn');
  });

  test('is every difference from an episode that was never imported', async () => {
    const flowId = await agent.newSeries();
    const scenes = [{ heading: 'INT. SHED - DAY', shots: [{ action: 'Pim mends a net.' }] }];
    const typed = await agent.call('save_episode', { seriesId: flowId, title: 'Typed', scenes });
    const input = { fileName: 'a.fountain', text: SCRIPT, flowId, episodeId: typed.episodeId };
    const revision = revisionOf(await agent.call('import_file', input));
    expect(revision).toMatchObject({ hasBase: false, shots: [], scenes: [] });
    expect(revision.conflicts.map(({ field }) => field)).toContain('action');
    const { episodes } = await agent.call('import_file', { ...input, resolve: 'file' });
    expect(episodes[0].shotCount).toBe(4);
  });
});

test('a save with a previewToken does what was previewed, or nothing', async () => {
  const { read, shots, save, revise } = await imported();
  const [rain, , nine] = await shots();
  const draft = SCRIPT.replace(/PIM\n.*/, '');
  const { previewToken } = await revise(draft, { dryRun: true });

  const edited = await save({ shots: [{ id: nine.id, camera: 'Insert' }] });
  await expect(revise(draft, { previewToken })).rejects.toThrow('version_conflict');
  expect(await read()).toEqual(edited);

  // An edit that has no bearing on the import does not stop it.
  await save({
    shots: [
      { id: nine.id, camera: nine.camera },
      { afterId: rain.id, action: 'A gull.' },
    ],
  });
  expect(revisionOf(await revise(draft, { previewToken }))).toMatchObject({ kept: 4, removed: 1 });
});

test('an import that is undone can be made again, and spares what was typed in between', async () => {
  const { flowId, at, read, shots, save, revise } = await imported();
  const before = await shots();
  const draft = SCRIPT.replace('Eleven', 'Twelve').replace(/PIM\n.*/, 'Thunder rolls in.');
  const { shots: changes } = revisionOf(await revise(draft));
  const { version } = await read();
  await save({ shots: [{ id: before[0].id, camera: 'Insert' }] });
  const undo = { flowId, episodeId: at.episodeId, undoVersion: version };
  expect((await agent.call('restore_version', undo)).left).toEqual([]);
  expect(await shots()).toEqual(before.with(0, { ...before[0], camera: 'Insert' }));
  expect(revisionOf(await revise(draft)).shots).toEqual(changes);
});

describe('an import that is undone after a later one', () => {
  const second = SCRIPT.replace('Eleven', 'Twelve').replace('INT.', 'A horn sounds.\n\nINT.');

  async function undoneAfter(later) {
    const episode = await imported();
    const { flowId, at, read, revise } = episode;
    const { shots: changes } = revisionOf(await revise(second));
    const { version } = await read();
    await later(episode);
    const undo = { flowId, episodeId: at.episodeId, undoVersion: version };
    expect((await agent.call('restore_version', undo)).left).toEqual([]);
    return { changes, revise };
  }

  test('is asked about by the next draft', async () => {
    const third = second.replace('green', 'torn');
    const { revise } = await undoneAfter((episode) => episode.revise(third));
    expect(revisionOf(await revise(third)).conflicts).toMatchObject([
      { field: 'dialogue', file: expect.stringContaining('Twelve') },
      { field: 'shot', file: 'A horn sounds.' },
    ]);
  });

  test('can be made again if the later one was a shot list', async () => {
    const { changes, revise } = await undoneAfter(async ({ flowId, at, revise: again }) => {
      const wanted = { flowId, episodeId: at.episodeId, format: 'shots_csv' };
      const { downloadUrl } = await agent.call('export_file', wanted);
      const list = await (await app.fetch(downloadUrl)).text();
      await again(list.replace('green', 'torn'), { fileName: 'Pier.csv' });
    });
    expect(revisionOf(await revise(second))).toMatchObject({ shots: changes, conflicts: [] });
  });
});

test('a shot that outlasts the undoing of its import keeps the character who came with it', async () => {
  const { flowId, shots, save, revise } = await imported();
  const requestId = randomUUID();
  await revise(`${SCRIPT}\nODILE (to herself)\nShut the door.\n\nBEN\nIt is shut.\n`, {
    requestId,
  });
  const { id } = (await shots()).at(-2);
  await save({ shots: [{ id, frameUri: await uploadFrame(agent, flowId) }] });
  const { left } = await agent.call('undo_saves', { flowId, saves: [requestId] });
  expect(left).toMatchObject([
    { id, reason: 'changed' },
    { name: 'Odile', reason: 'used' },
  ]);
  const { characters } = await agent.call('get_flow', { flowId });
  expect(characters.map(({ name }) => name)).toEqual(['Mara', 'Pim', 'Odile']);
});

test('the preview names each removed shot that has candidates or comments', async () => {
  const { flowId, at, shots, revise } = await imported();
  const [, { id: shotId }, { id }] = await shots();
  const contentBase64 = (await picture('option')).toString('base64');
  const subject = { kind: 'shot', id };
  await agent.call('upload_image', { seriesId: flowId, subject, fileName: 'a.png', contentBase64 });
  const person = await app.addMember(agent.workspaceId, 'editor');
  const link = await person.call('create_review_link', {
    flowId,
    episodeId: at.episodeId,
    title: 'A',
  });
  await app.fetch(link.reviewUrl.replace('/review/', '/api/reviews/'), {
    method: 'POST',
    body: JSON.stringify({ shotId, frameUri: '', name: 'Client', text: 'Darker' }),
  });
  const { warnings } = await revise(SCRIPT.replace(/Rain[^]*here\./, 'Fog.'), { dryRun: true });
  expect(warnings).toContainEqual(expect.stringMatching(/comments.*: "Shot 1.2", "Shot 1.3"\.$/));
});

test('a copy of the series, and its archive, still have the base', async () => {
  const { flowId, shots, save } = await imported();
  await save({ shots: [{ id: (await shots())[0].id, action: 'Sleet.' }] });
  const { downloadUrl } = await agent.call('export_file', { flowId, format: 'archive' });
  const { uploadId } = await agent.upload(await (await app.fetch(downloadUrl)).arrayBuffer());
  for (const copy of [
    await agent.call('duplicate_flow', { flowId }),
    await agent.call('import_file', { fileName: 'series.zip', uploadId }),
  ]) {
    const text = SCRIPT.replace('nine', 'eight');
    const input = { fileName: 'Pier.fountain', text, flowId: copy.flowId };
    expect(revisionOf(await agent.call('import_file', input))).toMatchObject({
      shots: [{ fields: ['dialogue'] }],
      conflicts: [],
    });
  }
});

test('an episode that the first release imported has its base found in its history', async () => {
  const { flowId, at, read, shots, save, revise } = await imported();
  await storeDigestsOnly(app.db, await read());
  const [rain, mara, pim, net] = await shots();
  const frameUri = await uploadFrame(agent, flowId);
  await save({
    scenes: [{ id: (await read()).scenes[0].id, lighting: 'Fog' }],
    shots: [
      { id: rain.id, dialogue: 'Pim: Brr.' },
      { id: mara.id, dialogue: `${mara.dialogue}\n${pim.dialogue}`, frameUri },
      { id: net.id, action: 'Sparks.' },
    ],
    remove: [pim.id],
  });
  const draft = SCRIPT.replace('PIER', 'QUAY')
    .replace('Rain', 'Snow')
    .replace('nine', 'eight')
    .replace('green', 'torn');
  expect(revisionOf(await revise(draft)).conflicts).toMatchObject([
    { id: net.id, base: net.action },
  ]);
  expect((await agent.call('get_episode', at)).scenes).toMatchObject([
    {
      location: 'Quay',
      lighting: 'Fog',
      shots: [
        { action: expect.stringContaining('Snow'), dialogue: 'Pim: Brr.' },
        { frameUri, dialogue: `${mara.dialogue}\n${pim.dialogue.replace('nine', 'eight')}` },
      ],
    },
    { shots: [{ id: net.id, action: 'Sparks.' }] },
  ]);
});
