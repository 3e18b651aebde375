import { afterAll, beforeAll, expect, test } from 'vitest';
import { shippedMigrations } from '@/lib/platform/database/migrate';
import { looseKey } from '@/lib/rules/names';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

let app, agent, flow, job;

const find = async (query, client = agent) => (await client.call('search', { query })).results;
const names = async (query, client?) =>
  (await find(query, client)).map(({ kind, name }) => `${kind} ${name}`);

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace(100);
  flow = await agent.call('save_flow', {
    name: 'Die Straße',
    visualStyle: '100% ink',
    characters: [
      { name: 'Tom', visualDescription: `${'Tall. '.repeat(40)}Fond of Mara.` },
      { name: 'Tamara' },
      { name: 'Οδυσσεύς', aliases: ['Marauder'] },
      { ...MARA, outfits: [{ name: 'Gala', description: 'An emerald gown.' }] },
    ],
    locations: [{ name: '東京タワー' }],
    props: [{ name: 'Ｌａｍｐ' }],
  });
  const seriesId = flow.flowId;
  ({ job } = await agent.call('create_character_reference', { seriesId, name: 'Mara' }));
  const decisions = [{ uri: job.image.uri, action: 'comment', text: 'ÉPAULES trop larges' }];
  await agent.call('review_candidates', { seriesId, decisions });
});
afterAll(() => app.stop());

test('finds every kind of thing in any case, names first, and takes the query as text', async () => {
  for (const [query, expected] of Object.entries({
    MARA: ['character Mara', 'character Tamara', 'character Οδυσσεύς', 'character Tom'],
    STRASSE: ['series Die Straße'],
    ΟΔΥΣ: ['character Οδυσσεύς'],
    'gown  emerald': ['outfit Gala'],
    ﾀﾜｰ: ['location 東京タワー'],
    lamp: ['prop Ｌａｍｐ'],
    épaules: ['comment Option 1'],
    [job.jobId.slice(0, 9)]: [`job ${job.jobId}`],
    '%': ['series Die Straße'],
    "_\\'": [],
  }))
    expect(await names(query), query).toEqual(expected);
  expect(await find('fond')).toMatchObject([
    { excerpt: expect.stringMatching(/^….{9,30}Fond of Mara/) },
  ]);
  for (const query of ['gala', 'larges'])
    expect(await find(query)).toMatchObject([{ ownerName: 'Mara', seriesName: 'Die Straße' }]);
});

test('shows nothing of another workspace, nor another series to a restricted key', async () => {
  const seriesId = await agent.newSeries({ characters: [{ name: 'Mara Vale' }] });
  const restricted = await app.admin.newKey(['read'], agent.workspaceId, { seriesId });
  expect(await names('mara', restricted)).toEqual(['character Mara Vale']);
  for (const client of [restricted, await app.admin.newWorkspace()])
    for (const query of ['tamara', 'larges', job.jobId])
      expect(await find(query, client)).toEqual([]);
});

test('follows renames, removals and restores, and puts an archived series last', async () => {
  const { flowId, characters } = flow;
  const [tom, , , mara] = characters;
  await agent.call('save_flow', {
    flowId,
    characters: [{ id: tom.id, name: 'Tim' }],
    remove: [mara.id],
  });
  for (const query of ['tom', 'gala', 'larges']) expect(await names(query)).toEqual([]);
  expect(await names('tim')).toEqual(['character Tim']);
  await agent.call('restore_version', { flowId, version: 1 });
  await agent.call('archive_flow', { flowId });
  expect((await find('mara')).slice(0, 2)).toMatchObject([
    { name: 'Mara Vale', archived: false },
    { name: 'Mara', archived: true },
  ]);
});

test('ignores accents on either side, also in keys that an earlier release stored', async () => {
  const client = await app.admin.newWorkspace();
  const cast = ['Éloïse', 'Søren Łęcki', 'Nguyễn Đức', 'D’Œuvre', 'ガン', '한글'];
  await client.newSeries({ name: 'Café Noël', characters: cast.map((name) => ({ name })) });
  async function expectFound() {
    for (const [index, query] of [
      'eloise',
      'soren lecki',
      'nguyen duc',
      "d'oeuvre",
      'ガン',
      '한글',
    ].entries())
      expect(await names(query, client), query).toEqual([`character ${cast[index]}`]);
    expect(await names('ÈLOISE', client)).toEqual(['character Éloïse']);
    expect(await names('カン', client)).toEqual([]);
    expect((await client.call('list_flows', { query: 'cafe noel' })).flows).toHaveLength(1);
  }
  await expectFound();

  const { workspaceId } = client;
  for (const name of cast) {
    const key = looseKey(name);
    await app.db.searchEntry.updateMany({
      where: { workspaceId, name },
      data: { nameKey: key, textKey: key },
    });
  }
  await app.db.flow.updateMany({ where: { workspaceId }, data: { nameKey: 'café noël' } });
  const { sql } = (await shippedMigrations()).find(({ name }) => name.endsWith('without_accents'));
  await app.db.$transaction(async (tx) => {
    for (const statement of sql.split(/;\n+/).filter(Boolean))
      await tx.$executeRawUnsafe(statement);
  });
  await expectFound();
});
