import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

let app, agent, flowId, mara, tom;

beforeAll(async () => {
  app = await startStudio();
});
afterAll(() => app.stop());
beforeEach(async () => {
  agent = await app.admin.newWorkspace();
  const characters = [MARA, { name: 'Tom', outfits: [{ name: 'Gala', description: 'Tails' }] }];
  const flow = await agent.call('save_flow', { name: 'Harbour', visualStyle: 'Ink', characters });
  ({ flowId } = flow);
  [mara, tom] = flow.characters;
});

const save = (fields) => agent.call('save_flow', { flowId, ...fields });
const refusal = (fields) => agent.refusal('save_flow', { flowId, ...fields });
const read = (version?) => agent.call('get_flow', { flowId, version });
const names = (flow) => flow.characters.map(({ name }) => name);
const drawMara = async () =>
  (await agent.call('create_character_reference', { seriesId: flowId, name: 'Mara' })).referenceUri;

describe('a partial update', () => {
  test('touches only what it names, and leaves the earlier version readable', async () => {
    const before = await read();
    const referenceImageUri = await drawMara();

    const after = await save({ characters: [{ name: 'MARA ', referenceImageUri }] });

    expect(after).toEqual({
      ...before,
      version: 2,
      characters: [{ ...mara, referenceImageUri }, tom],
    });
    expect(await read()).toEqual(after);
    expect(await read(1)).toEqual(before);
  });

  test('clears a field with an empty string, and deletes nothing for an empty list', async () => {
    const flow = await save({ visualStyle: '', characters: [] });
    expect(flow).toMatchObject({ visualStyle: '', characters: [mara, tom] });
  });

  test('matches names after Unicode normalisation and case folding', async () => {
    await save({ characters: [{ name: 'Zoë Straße' }] });
    const flow = await save({
      characters: [{ name: 'ZOE\u0308 STRASSE', visualDescription: 'Tall' }],
    });
    expect(flow.characters.slice(2)).toMatchObject([
      { name: 'Zoë Straße', visualDescription: 'Tall' },
    ]);
  });

  test('keeps Sıla and Sila apart, and knows each by its capitals', async () => {
    const describe = (...pairs) => ({
      characters: pairs.map(([name, visualDescription]) => ({ name, visualDescription })),
    });
    const both = describe(['Sıla', 'Tall'], ['Sila', 'Short']);
    expect((await save(both)).characters.slice(2)).toMatchObject(both.characters);
    const flow = await save(describe(['SILA', 'Taller'], ['SİLA', 'Shorter']));
    expect(flow.characters.slice(2)).toMatchObject(
      describe(['Sıla', 'Taller'], ['Sila', 'Shorter']).characters,
    );
  });

  test('renames by id, and lets two characters swap names', async () => {
    const flow = await save({
      characters: [
        { id: mara.id, name: 'Tom' },
        { id: tom.id, name: 'Mara' },
      ],
    });
    expect(flow.characters).toMatchObject([
      { id: mara.id, name: 'Tom' },
      { id: tom.id, name: 'Mara' },
    ]);
  });

  test('removes and moves entries by id', async () => {
    expect(names(await save({ move: [{ id: tom.id }] }))).toEqual(['Tom', 'Mara']);
    expect(names(await save({ move: [{ id: tom.id, afterId: mara.id }] }))).toEqual([
      'Mara',
      'Tom',
    ]);
    expect((await save({ remove: [tom.outfits[0].id, mara.id] })).characters).toEqual([
      { ...tom, outfits: [] },
    ]);
  });

  test('takes back a whole Flow, and makes no version when nothing differs', async () => {
    const flow = await read();
    expect(await agent.call('save_flow', flow)).toEqual(flow);
  });

  test('keeps markup, quotes, emoji and right-to-left text as it is', async () => {
    const text = `<script>"'; DROP TABLE "Flow"; -- 👩🏽‍🚀 مرحبا \\u0000 %_\r\n`;
    await save({ visualStyle: text, locations: [{ name: 'Dock', visualDescription: text }] });
    expect(await read()).toMatchObject({
      visualStyle: text,
      locations: [{ visualDescription: text }],
    });
  });
});

describe('a refused save changes nothing', () => {
  const uri = 'asset://img_00000000000000000000';
  test.each([
    ['an unknown id', { characters: [{ id: 'character_0', name: 'New' }] }, 'not_found'],
    [
      'a picture under a new name',
      { characters: [{ name: 'Nara', referenceImageUri: uri }] },
      'not_found',
    ],
    [
      'a spacesuit under a new name',
      { characters: [{ name: 'Nara', outfits: [{ name: 'spacesuit', referenceImageUri: '' }] }] },
      'not_found',
    ],
    ['an unknown picture', { characters: [{ name: 'Mara', referenceImageUri: uri }] }, 'not_found'],
    [
      'a web address as a picture',
      { characters: [{ name: 'Mara', referenceImageUri: 'http://127.0.0.1/a.png' }] },
      'invalid_input',
    ],
    ['removing an unknown id', { remove: ['character_0'] }, 'not_found'],
    [
      'an entry with no id and no name',
      { characters: [{ visualDescription: 'Who?' }] },
      'invalid_input',
    ],
    [
      'an outfit named everyday',
      { characters: [{ name: 'Mara', outfits: [{ name: 'Everyday' }] }] },
      'invalid_input',
    ],
    ['a blank name', { name: ' ' }, 'invalid_input'],
    ['an unusable default model', { defaultModel: 'gpt-image-2.6-flare' }, 'invalid_input'],
    ['a description over the limit', { spacesuitDesign: 'x'.repeat(8001) }, 'invalid_input'],
    ['a NUL', { characters: [{ name: 'Mara', visualDescription: 'a\0b' }] }, 'invalid_input'],
    ['a version from the future', { baseVersion: 9 }, 'not_found'],
    [
      'a 1,001st character',
      { characters: Array.from({ length: 999 }, (_, n) => ({ name: `Extra ${n}` })) },
      'too_large',
    ],
  ])('%s', async (_what, fields, code) => {
    expect((await refusal({ visualStyle: 'Changed', ...fields })).code).toBe(code);
    expect(await read()).toMatchObject({ version: 1, visualStyle: 'Ink' });
  });

  test('a name that another character has', async () => {
    expect((await refusal({ characters: [{ id: tom.id, name: 'mara' }] })).message).toMatch(
      /another character is named/,
    );
  });

  test('a new series without a name', async () => {
    expect((await agent.refusal('save_flow', { visualStyle: 'Ink' })).fields).toMatchObject([
      { path: 'name' },
    ]);
  });
});

describe('with a baseVersion', () => {
  test('edits to different fields of one character both stay', async () => {
    await save({ baseVersion: 1, characters: [{ id: mara.id, name: 'Marah' }] });
    const flow = await save({
      baseVersion: 1,
      characters: [{ name: 'Mara', visualDescription: 'Older' }],
    });
    expect(flow.characters).toMatchObject([{ name: 'Marah', visualDescription: 'Older' }, tom]);
  });

  test('a stale whole Flow does not revert what changed since', async () => {
    const stale = await read();
    await save({ visualStyle: 'Pastel', remove: [tom.id] });
    const flow = await agent.call('save_flow', { ...stale, name: 'Harbour II' });
    expect(flow).toMatchObject({ name: 'Harbour II', visualStyle: 'Pastel', characters: [mara] });
  });

  test('another value for the same field is a conflict that shows the current one', async () => {
    await save({ characters: [{ name: 'Mara', visualDescription: 'Theirs' }] });
    expect(
      await refusal({
        baseVersion: 1,
        name: 'Lost',
        characters: [{ name: 'Mara', visualDescription: 'Mine' }],
      }),
    ).toMatchObject({
      code: 'version_conflict',
      currentVersion: 2,
      conflicts: [{ path: `characters.${mara.id}.visualDescription`, current: 'Theirs' }],
    });
    expect((await read()).name).toBe('Harbour');
  });

  test('setting a field back to its old value is a conflict too, and never silently nothing', async () => {
    await save({ visualStyle: 'Oil' });
    expect((await refusal({ baseVersion: 1, visualStyle: 'Ink' })).conflicts).toEqual([
      { path: 'visualStyle', current: 'Oil' },
    ]);
  });

  test('a new character never lands on one that has been given its name since', async () => {
    await save({ characters: [{ id: mara.id, name: 'Nara' }] });
    expect(
      (
        await refusal({
          baseVersion: 1,
          characters: [{ name: 'Nara', visualDescription: 'Someone new' }],
        })
      ).code,
    ).toBe('version_conflict');
  });

  test('a removal clashes with an edit inside it, whichever came first', async () => {
    await save({
      characters: [{ name: 'Tom', outfits: [{ name: 'Gala', description: 'Kilt' }] }],
      remove: [mara.id],
    });
    expect((await refusal({ baseVersion: 1, remove: [tom.id] })).code).toBe('version_conflict');
    expect(
      (await refusal({ baseVersion: 1, characters: [{ name: 'Mara', aliases: ['M'] }] })).conflicts,
    ).toEqual([{ path: `characters.${mara.id}`, current: null }]);
  });

  test('a whole series that is sent back clashes with a removal only where it edits that entry', async () => {
    const seen = await read();
    await save({ remove: [mara.id] });
    const edited = { ...seen, characters: [{ ...mara, visualDescription: 'Blond' }, tom] };
    expect((await refusal(edited)).conflicts).toEqual([
      { path: `characters.${mara.id}`, current: null },
    ]);
    expect(await save({ ...seen, visualStyle: 'Oil' })).toMatchObject({
      visualStyle: 'Oil',
      characters: [tom],
    });
  });

  test('two people who add the same name get one character', async () => {
    await save({ baseVersion: 1, characters: [{ name: 'Pim', visualDescription: 'Small' }] });
    const flow = await save({ baseVersion: 1, characters: [{ name: 'pim', aliases: ['P'] }] });
    expect(flow.characters.slice(2)).toMatchObject([
      { name: 'Pim', visualDescription: 'Small', aliases: ['P'] },
    ]);
  });

  test('moving an entry that someone else moved is a conflict', async () => {
    const { characters } = await save({ characters: [{ name: 'Pim' }] });
    await save({ move: [{ id: mara.id, afterId: characters[2].id }] });
    expect((await refusal({ baseVersion: 2, move: [{ id: mara.id, afterId: tom.id }] })).code).toBe(
      'version_conflict',
    );
  });

  test('twenty saves at once all stay, as gapless versions', async () => {
    const saves = Array.from({ length: 20 }, (_, n) =>
      save({ baseVersion: 1, characters: [{ name: `Extra ${n}` }] }),
    );
    const versions = (await Promise.all(saves)).map(({ version }) => version);
    expect(versions.sort((a, b) => a - b)).toEqual(Array.from({ length: 20 }, (_, n) => n + 2));
    expect((await read()).characters).toHaveLength(22);
  });
});

describe('with a requestId', () => {
  test('a series is created once, however often the call is repeated', async () => {
    const create = () => agent.call('save_flow', { name: 'Once', requestId: 'create-once' });
    const flows = await Promise.all([create(), create(), create()]);
    expect(new Set(flows.map((flow) => flow.flowId)).size).toBe(1);
  });

  test('a late repeat does not undo a later edit, and other input is a conflict', async () => {
    const first = await save({ visualStyle: 'Oil', requestId: 'style-once' });
    await save({ visualStyle: 'Chalk' });
    expect(await save({ visualStyle: 'Oil', requestId: 'style-once' })).toEqual(first);
    expect((await read()).visualStyle).toBe('Chalk');
    expect((await refusal({ visualStyle: 'Wax', requestId: 'style-once' })).code).toBe(
      'request_conflict',
    );
  });
});

describe('history', () => {
  test('records the author and the conversation', async () => {
    await save({ visualStyle: 'Oil', conversation_id: 'talk-1' });
    expect(await app.db.flowVersion.findFirst({ where: { flowId, version: 2 } })).toMatchObject({
      keyId: agent.keyId,
      conversationId: 'talk-1',
    });
  });

  test('grows with the edit and not with the series', async () => {
    await save({
      characters: Array.from({ length: 998 }, (_, n) => ({
        name: `Extra ${n}`,
        visualDescription: 'x'.repeat(200),
      })),
    });
    const { version } = await save({
      remove: [tom.id],
      characters: [{ name: 'Last' }],
      move: [{ id: mara.id }],
    });
    const { changes } = await app.db.flowVersion.findFirst({ where: { flowId, version } });
    expect(JSON.stringify(changes).length).toBeLessThan(1000);
  });
});

describe('list_flows', () => {
  test('pages newest first, and searches for text and not for a pattern', async () => {
    for (const name of ['100% Moon', 'Moonlight']) await agent.call('save_flow', { name });
    const found = async (input) =>
      (await agent.call('list_flows', input)).flows.map(({ name }) => name);

    const { nextCursor } = await agent.call('list_flows', { limit: 2 });
    expect(await found({ cursor: nextCursor })).toEqual(['Harbour']);
    expect(await found({ query: 'MOON' })).toEqual(['Moonlight', '100% Moon']);
    expect(await found({ query: '%' })).toEqual(['100% Moon']);
    expect((await agent.refusal('list_flows', { cursor: 'nonsense' })).code).toBe('invalid_input');
  });

  test('shows the sample series, each character of which can be drawn in a spacesuit', async () => {
    const sample = await agent.call('add_sample_series');
    for (const { name } of sample.characters) {
      await agent.call('create_character_reference', {
        seriesId: sample.flowId,
        name,
        outfit: 'spacesuit',
      });
    }
    expect((await agent.call('list_flows')).flows[0]).toMatchObject({
      flowId: sample.flowId,
      characterCount: 4,
    });
  });
});
