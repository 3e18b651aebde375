import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';
import { cardPng } from './fixtures';

const LIST = {
  fileName: 'Harbour cast.csv',
  text: 'Type,Name,Look,Alias\nCharacter,Mara,A red coat,Red\nCharacter,Pim,,\nLocation,Pier,Wet,\nProp,Oar,Oak,',
};

let app, agent;
beforeAll(async () => void (app = await startStudio()));
beforeEach(async () => void (agent = await app.admin.newWorkspace()));
afterAll(() => app.stop());

const changes = ({ characters }) => characters.map(({ name, change }) => `${name} ${change}`);

test('a dry run reports what the import then saves, as a new series of one version', async () => {
  const mcp = await connectMcp('modern', app.url, agent.key, app.fetch);
  const preview = await mcp.call('import_file', { ...LIST, dryRun: true });
  expect((await agent.call('list_flows')).flows).toEqual([]);

  const { flowId, version, ...result } = await agent.call('import_file', LIST);
  expect(preview).toMatchObject(result);
  expect(result).toMatchObject({ kind: 'cast_list', sceneCount: 0, warnings: [] });
  expect(await agent.call('get_flow', { flowId })).toMatchObject({
    name: 'Harbour cast',
    version: 1,
    characters: [
      { name: 'Mara', visualDescription: 'A red coat', aliases: ['Red'] },
      { name: 'Pim' },
    ],
    locations: [{ name: 'Pier' }],
    props: [{ name: 'Oar' }],
  });
});

test('importing again adds nobody, and blanks, renames and locks lose nothing', async () => {
  const { flowId } = await agent.call('import_file', LIST);
  const [mara, pim] = (await agent.call('get_flow', { flowId })).characters;
  const editor = await app.addMember(agent.workspaceId, 'editor');
  const edited = await editor.call('save_flow', {
    flowId,
    characters: [
      { id: mara.id, visualDescription: 'Approved', locked: true },
      { id: pim.id, name: 'Pim Voss', aliases: ['Pim'], visualDescription: 'Freckles' },
    ],
  });

  for (const client of [agent, editor]) {
    const again = await client.call('import_file', { ...LIST, flowId });
    expect(changes(again)).toEqual(['Mara locked', 'Pim unchanged']);
    expect(again.warnings.join(' ')).toMatch(/"Pim → Pim Voss".*locked: "Mara"/);
  }
  expect(await agent.call('get_flow', { flowId })).toEqual(edited);

  const text = 'Name,Look,Alias\nPIM VOSS,Two buns,Pip\nSefu,Tall,';
  expect(changes(await agent.call('import_file', { ...LIST, text, flowId }))).toEqual([
    'PIM VOSS updated',
    'Sefu added',
  ]);
  expect((await agent.call('get_flow', { flowId })).characters[1]).toMatchObject({
    name: 'Pim Voss',
    aliases: ['Pim', 'Pip'],
    visualDescription: 'Two buns',
  });
});

test('a requestId makes one series, however the file arrives', async () => {
  const { uploadId } = await agent.upload(LIST.text);
  const request = { fileName: LIST.fileName, requestId: 'import-once' };
  const results = await Promise.all(
    [{ text: LIST.text }, { uploadId }].map((file) =>
      agent.call('import_file', { ...request, ...file }),
    ),
  );
  expect(results[0].flowId).toBe(results[1].flowId);
  expect((await agent.refusal('import_file', { ...request, text: 'Name\nSefu' })).code).toBe(
    'request_conflict',
  );
});

test("a card's picture becomes a source picture and a candidate, once", async () => {
  const seriesId = await agent.newSeries();
  const card = await cardPng({ chara: { name: 'mara', description: '' } });
  const input = { fileName: 'card.csv', contentBase64: card.toString('base64'), flowId: seriesId };
  expect(changes(await agent.call('import_file', { ...input, dryRun: true }))).toEqual([
    'mara updated',
  ]);
  await Promise.all([1, 2].map(() => agent.call('import_file', input)));

  const { version, characters } = await agent.call('get_flow', { flowId: seriesId });
  const { candidates } = await agent.call('list_candidates', { seriesId });
  expect([version, candidates.length]).toEqual([2, 1]);
  expect(characters).toMatchObject([
    { sourceImageUris: [candidates[0].image.uri], referenceImageUri: '' },
  ]);
  expect(readdirSync(join(app.studio.fileStore.folder, agent.workspaceId))).toHaveLength(1);
});

test('what cannot be imported saves nothing', async () => {
  const seriesId = await agent.newSeries();
  const restricted = await app.admin.newKey(['write'], agent.workspaceId, { seriesId });
  const full = ['Name', ...Array.from({ length: 1000 }, (_, n) => `Extra ${n}`)].join('\n');
  for (const [client, input, message] of [
    [restricted, LIST, /restricted to one series/],
    [agent, { fileName: 'a.csv' }, /text, contentBase64 or uploadId/],
    [agent, { fileName: 'a.csv', text: 'Name,Look' }, /No names were found in a\.csv/],
    [agent, { fileName: 'a.csv', text: full, flowId: seriesId }, /limit of 1,000 characters/],
  ]) {
    expect((await client.refusal('import_file', input)).message).toMatch(message);
  }
  expect((await agent.call('list_flows')).flows).toMatchObject([{ version: 1 }]);
});
