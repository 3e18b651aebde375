import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MARA } from '../support/api';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';

let app, agent, person;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace(1000);
  person = await app.addMember(agent.workspaceId, 'editor');
});
afterAll(() => app.stop());

async function newSeries(characters = [MARA, { name: 'Tom' }]) {
  const { flowId, ...flow } = await person.call('save_flow', { name: 'Harbour', characters });
  const on = (client, operation) => (input?) => client.call(operation, { flowId, ...input });
  return {
    ...flow,
    flowId,
    read: on(person, 'get_flow'),
    edit: on(person, 'save_flow'),
    restore: on(person, 'restore_version'),
    history: async (input?) => (await on(person, 'list_versions')(input)).versions,
  };
}

test('an agent’s conversation is reviewed and undone as one, around a person’s edits', async () => {
  const { flowId, characters, read, edit, restore, history } = await newSeries();
  const [mara, tom] = characters;
  const mcp = await connectMcp('modern', app.url, agent.key, app.fetch);
  const first = await mcp.callTool('save_flow', { flowId, visualStyle: 'Ink', remove: [tom.id] });
  const { conversation_id } = first.structuredContent;
  const say = (save) => mcp.call('save_flow', { flowId, conversation_id, ...save });
  for (const spacesuitDesign of ['Or', 'Orange']) await edit({ spacesuitDesign });
  await say({ characters: [{ id: mara.id, visualDescription: 'Blond' }, { name: 'Pim' }] });
  await say({ characters: [{ name: 'Pim', visualDescription: 'Small' }], visualStyle: 'Oil' });
  await edit({
    visualStyle: 'Chalk',
    characters: [{ name: 'TOM' }, { name: 'Pim', aliases: ['P'] }],
  });

  const [, set, typing] = await history({ grouped: true });
  expect(typing).toMatchObject({ author: 'The editor', byAgent: false, versionCount: 2 });
  expect(set).toMatchObject({ author: 'Test agent', conversationId: conversation_id, version: 6 });
  expect(set.differences).toHaveLength(4);
  expect(set.differences).toEqual(
    expect.arrayContaining(
      [
        { kind: 'series', fields: [{ field: 'visualStyle', before: '', after: 'Oil' }] },
        { change: 'removed', name: 'Tom' },
        {
          change: 'added',
          name: 'Pim',
          fields: [{ field: 'visualDescription', before: '', after: 'Small' }],
        },
        {
          name: 'Mara',
          fields: [{ field: 'visualDescription', before: MARA.visualDescription, after: 'Blond' }],
        },
      ].map((difference) => expect.objectContaining(difference)),
    ),
  );
  const { changeSetId } = set;
  expect((await history({ changeSetId })).map(({ version }) => version)).toEqual([6, 5, 2]);

  expect(await restore({ changeSetId })).toMatchObject({
    version: 8,
    left: [
      { name: 'Pim', reason: 'changed' },
      { kind: 'series', field: 'visualStyle', reason: 'changed' },
      { name: 'Tom 2', reason: 'name_taken' },
    ],
  });
  expect(await read()).toMatchObject({
    visualStyle: 'Chalk',
    spacesuitDesign: 'Orange',
    characters: [
      mara,
      { id: tom.id },
      { visualDescription: 'Small', aliases: ['P'] },
      { name: 'TOM' },
    ],
  });
  expect(await restore({ changeSetId })).toMatchObject({ version: 8, changed: false });
  expect(await history({ grouped: true, limit: 3 })).toMatchObject([
    { undidVersion: 6 },
    {},
    { undoneInVersion: 8 },
  ]);
});

test('an undo leaves what a person has locked since, and an agent cannot restore over it', async () => {
  const { flowId, read, edit, restore, history } = await newSeries();
  const characters = ['Mara', 'Tom'].map((name) => ({ name, visualDescription: 'Tall' }));
  await agent.call('save_flow', { flowId, name: 'Port', visualStyle: 'Ink', characters });
  await edit({ styleLocked: true, characters: [{ name: 'Mara', locked: true }] });
  expect((await agent.refusal('restore_version', { flowId, version: 1 })).code).toBe('forbidden');
  const { left } = await restore({ changeSetId: (await history())[1].changeSetId });
  expect(left).toMatchObject([
    { field: 'visualStyle', reason: 'locked' },
    { name: 'Mara', reason: 'locked' },
  ]);
  expect(await read()).toMatchObject({
    name: 'Harbour',
    visualStyle: 'Ink',
    characters: [{ visualDescription: 'Tall' }, { visualDescription: '' }],
  });
});

test('a restore is a new version, never covers an unseen edit, and is safe to repeat', async () => {
  const { flowId, characters, read, edit, restore, history } = await newSeries();
  await person.call('create_character_reference', { seriesId: flowId, name: 'Mara' });
  await edit({ name: 'Renamed', remove: [characters[0].id] });
  const refusal = (input) => person.refusal('restore_version', { flowId, ...input });
  expect((await refusal({ version: 1, baseVersion: 1 })).code).toBe('version_conflict');
  expect((await refusal({ version: 9 })).code).toBe('not_found');
  expect((await refusal({ changeSetId: 'changes_other_2' })).code).toBe('not_found');
  expect((await refusal({})).code).toBe('invalid_input');
  expect((await refusal({ changeSetId: (await history())[1].changeSetId })).message).toMatch(
    /creation/,
  );

  const request = { version: 1, baseVersion: 2, requestId: randomUUID() };
  await restore(request);
  expect(await read()).toEqual({ ...(await read({ version: 1 })), version: 3 });
  const { candidates } = await person.call('list_candidates', { seriesId: flowId, name: 'Mara' });
  expect(candidates).toHaveLength(1);
  await edit({ visualStyle: 'Later' });
  expect(await restore(request)).toMatchObject({ version: 3 });
  expect(await history({ limit: 2 })).toMatchObject([{ version: 4 }, { restoredVersion: 1 }]);
});

test('saves that race with an undo all stay', async () => {
  const { flowId, read, edit, restore, history } = await newSeries([]);
  await agent.call('save_flow', { flowId, characters: [{ name: 'Unwanted' }] });
  const [{ changeSetId }] = await history();
  const names = [...'ABCDEFGH'];
  await Promise.all(
    names.flatMap((name) => [
      edit({ baseVersion: 2, characters: [{ name }] }),
      restore({ changeSetId }),
    ]),
  );
  const { characters, version } = await read();
  expect(characters.map(({ name }) => name).sort()).toEqual(names);
  expect(version).toBe(11);
});

test('a list is paged and shortened, and a change set is shown whole', async () => {
  const long = 'word '.repeat(200);
  const cast = Array.from({ length: 20 }, (_, at) => ({ name: `C${at}`, visualDescription: long }));
  const { flowId, edit, history } = await newSeries(cast);
  await edit({ characters: [{ name: 'C0', visualDescription: `${long}scar` }] });
  const { versions, nextCursor } = await person.call('list_versions', { flowId, limit: 1 });
  expect(versions[0].differences[0].fields[0].after).toMatch(/^….{60}scar$/);
  const [created] = await history({ cursor: nextCursor });
  expect([created.differences.length, created.differenceCount]).toEqual([6, 21]);
  const [whole] = await history({ changeSetId: created.changeSetId, wholeText: true });
  expect(whole.differences.map(({ name }) => name)).toEqual([
    'Harbour',
    ...cast.map(({ name }) => name),
  ]);
  expect(whole.differences[1].fields[0].after).toBe(long);
});

test('an archived series is out of the list, read-only and buys nothing, until it is restored', async () => {
  const { flowId, read, edit } = await newSeries();
  await edit({ visualStyle: 'Ink' });
  const isListed = async (status?) =>
    (await agent.call('list_flows', { status })).flows.some((flow) => flow.flowId === flowId);
  for (const time of [1, 2])
    expect(await person.call('archive_flow', { flowId }), `${time}`).toMatchObject({
      archived: true,
    });
  expect(await Promise.all([undefined, 'archived', 'all'].map(isListed))).toEqual([
    false,
    true,
    true,
  ]);

  const wallet = await agent.wallet();
  for (const [operation, input] of Object.entries({
    save_flow: { flowId, name: 'Other' },
    restore_version: { flowId, version: 1 },
    create_character_reference: { seriesId: flowId, name: 'Mara' },
    review_candidates: { seriesId: flowId, decisions: [{ uri: 'asset://img_1', action: 'star' }] },
    upload_image: { seriesId: flowId, fileName: 'a.png' },
    generate_image: { seriesId: flowId, prompt: 'A boat' },
  })) {
    expect(await agent.refusal(operation, input), operation).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('"Harbour" is archived'),
    });
  }
  expect((await agent.refusal('save_flow', await read())).message).toMatch(/read-only/);
  expect(await agent.wallet()).toEqual(wallet);

  await person.call('restore_flow', { flowId });
  expect(await isListed()).toBe(true);
  expect(await agent.call('save_flow', { ...(await read()), name: 'Back' })).toMatchObject({
    version: 3,
  });
});

test('one removed character of a save comes back alone, with the outfits', async () => {
  const outfits = [{ name: 'Oilskins', description: 'Yellow' }];
  const { flowId, characters, read, edit, restore } = await newSeries([
    { ...MARA, outfits },
    { name: 'Tom' },
  ]);
  const remove = characters.map(({ id }) => id);
  const { version } = await agent.call('save_flow', { flowId, remove, visualStyle: 'Ink' });
  await restore({ undoVersion: version, onlyId: characters[0].id });
  expect(await read()).toMatchObject({ visualStyle: 'Ink', characters: [characters[0]] });

  const [{ id, outfits: worn }] = characters;
  const restyled = await edit({
    visualStyle: 'Oil',
    characters: [{ id, outfits: [{ id: worn[0].id, description: 'Red' }] }],
  });
  await restore({ undoVersion: restyled.version, onlyId: id });
  expect(await read()).toMatchObject({ visualStyle: 'Oil', characters: [{ outfits }] });
});
