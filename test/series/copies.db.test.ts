import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

let app, agent, person, source, pictures;

const candidatesOf = async (seriesId, name) =>
  (await agent.call('list_candidates', { seriesId, name })).candidates
    .map(({ image, subject, number, kept, starred, comments, outdated }) => {
      return { uri: image.uri, outfit: subject.outfit, number, kept, starred, comments, outdated };
    })
    .sort((a, b) => a.uri.localeCompare(b.uri));

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace(100);
  person = await app.addMember(agent.workspaceId, 'editor');
  const seriesId = await agent.newSeries({
    name: 'Harbour',
    characters: [{ ...MARA, outfits: [{ name: 'Gala', description: 'A green gown.' }] }],
    props: [{ name: 'Lamp' }],
  });
  pictures = [];
  for (const [outfit, action] of [
    ['everyday', 'keep'],
    ['everyday', 'star'],
    ['Gala', 'keep'],
  ]) {
    const drawn = await agent.call('create_character_reference', {
      seriesId,
      name: 'Mara',
      outfit,
    });
    const decisions = [{ uri: drawn.referenceUri, action, text: `About ${outfit}` }];
    await agent.call('review_candidates', { seriesId, decisions });
    pictures.push(drawn.referenceUri);
  }
  source = await person.call('save_flow', {
    flowId: seriesId,
    characters: [{ name: 'Mara', locked: true }],
  });
  await person.call('archive_flow', { flowId: seriesId });
});
afterAll(() => app.stop());

test('a duplicate has everything but the history, shares the files, and is made once', async () => {
  const request = { flowId: source.flowId, requestId: randomUUID() };
  const copy = await person.call('duplicate_flow', request);
  expect(copy).toEqual({ ...source, flowId: copy.flowId, version: 1, name: 'Harbour (copy)' });
  expect(await person.call('duplicate_flow', request)).toEqual(copy);
  const candidates = await candidatesOf(source.flowId, 'Mara');
  expect(candidates).toHaveLength(3);
  expect(await candidatesOf(copy.flowId, 'Mara')).toEqual(candidates);
  expect(await app.db.asset.count()).toBe(3);

  const decisions = [{ uri: pictures[1], action: 'discard', text: 'Only here' }];
  await person.call('review_candidates', { seriesId: copy.flowId, decisions });
  expect(await candidatesOf(source.flowId, 'Mara')).toEqual(candidates);
  const agents = await agent.call('duplicate_flow', { flowId: source.flowId, name: 'Mine' });
  expect(agents).toMatchObject({ name: 'Mine', characters: [{ locked: false }] });
});

test('a character is copied with its pictures, beside a namesake', async () => {
  const toFlowId = await agent.newSeries({ characters: [{ name: 'MARA' }] });
  const [mara] = source.characters;
  const request = { flowId: source.flowId, id: mara.id, toFlowId };
  for (const [change, problem] of [
    [{ name: 'mara' }, /named "mara" already/],
    [{ toFlowId: source.flowId }, /another series/],
    [{ id: mara.outfits[0].id }, /no character, location or prop/],
  ])
    expect((await agent.refusal('copy_entry', { ...request, ...change })).message).toMatch(problem);

  const once = { ...request, requestId: randomUUID() };
  const copy = await agent.call('copy_entry', once);
  expect(copy).toMatchObject({ flowId: toFlowId, name: 'Mara 2' });
  expect(await agent.call('copy_entry', { ...request, id: source.props[0].id })).toMatchObject({
    name: 'Lamp',
  });
  expect(await agent.call('copy_entry', once)).toEqual(copy);
  const outfits = [{ ...mara.outfits[0], id: expect.not.stringMatching(mara.outfits[0].id) }];
  expect((await agent.call('get_flow', { flowId: toFlowId })).characters).toMatchObject([
    { name: 'MARA' },
    { ...mara, id: copy.id, name: 'Mara 2', locked: false, outfits },
  ]);
  expect(await candidatesOf(toFlowId, 'Mara 2')).toEqual(await candidatesOf(source.flowId, 'Mara'));

  // A second copy has the kept pictures, and leaves the candidates with the first.
  expect(await agent.call('copy_entry', request)).toMatchObject({ name: 'Mara 3' });
  expect(await candidatesOf(toFlowId, 'Mara 2')).toHaveLength(3);
});
