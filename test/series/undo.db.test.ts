import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { assetIdOf } from '@/lib/assets/assets';
import { joinShots, splitShot } from '@/lib/client/episodes/shot-edits';
import { newEntryId } from '@/lib/rules/patches/entry-id';
import { recordCandidates } from '@/lib/series/candidate-rows';
import { picture } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let app, agent, person, seriesId, episodeId, ids;

beforeAll(async () => {
  app = await startStudio({}, { dispatch: false });
  agent = await app.admin.newWorkspace();
  person = await app.addMember(agent.workspaceId, 'editor');
});
afterAll(() => app.stop());
beforeEach(async () => {
  seriesId = await agent.newSeries();
  const shots = [...'abcde'].map((action) => ({ action }));
  const episode = await agent.call('save_episode', { seriesId, scenes: [{ shots }, {}] });
  ({ episodeId } = episode);
  ids = Object.fromEntries(episode.scenes[0].shots.map(({ action, id }) => [action, id]));
  [ids.first, ids.second] = episode.scenes.map(({ id }) => id);
});

const save = (fields) => agent.call('save_episode', { seriesId, episodeId, ...fields });
const refusal = (fields) => agent.refusal('save_episode', { seriesId, episodeId, ...fields });
const read = () => agent.call('get_episode', { seriesId, episodeId });
const order = async () => (await read()).scenes[0].shots.map(({ action }) => action).join('');
const undo = (undoVersion) =>
  agent.call('restore_version', { flowId: seriesId, episodeId, undoVersion });
const candidatesOf = async (subject) =>
  (await agent.call('list_candidates', { seriesId, subject, show: 'all' })).candidates;

async function upload(subject?) {
  const contentBase64 = (await picture(randomUUID())).toString('base64');
  return (await agent.call('upload_image', { seriesId, subject, fileName: 'a.png', contentBase64 }))
    .uri;
}

test.each([
  ['bc', 'bc'],
  ['cb', 'cb'],
  ['ab', 'ab'],
  ['de', 'de'],
  ['bcd', 'bdc'],
  ['bcd', 'bcd'],
  ['dbc', 'bcd'],
])('neighbours deleted as %s and brought back as %s are in their old order', async (gone, back) => {
  const versions = {};
  for (const name of gone) versions[name] = (await save({ remove: [ids[name]] })).version;
  for (const name of back) await undo(versions[name]);
  expect(await order()).toBe('abcde');
});

test('neighbours in the cast come back in their old order too', async () => {
  const saveFlow = (fields) => agent.call('save_flow', { flowId: seriesId, ...fields });
  const { characters } = await saveFlow({ characters: [{ name: 'Ben' }, { name: 'Cy' }] });
  for (const { id } of characters.slice(1)) await saveFlow({ remove: [id] });
  for (const undoVersion of [3, 4])
    await agent.call('restore_version', { flowId: seriesId, undoVersion });
  expect((await agent.call('get_flow', { flowId: seriesId })).characters).toEqual(characters);
});

test.each(['character', 'shot'])(
  'an undo leaves no discarded picture kept for a %s',
  async (kind) => {
    const subject = kind === 'shot' ? { kind, id: ids.a } : { kind, name: 'Mara' };
    const [first, second] = [await upload(subject), await upload(subject)];
    const decide = (uri, action, requestId = randomUUID()) =>
      agent.call('review_candidates', { seriesId, decisions: [{ uri, action }], requestId });
    const keeping = randomUUID();
    await decide(first, 'keep');
    await decide(second, 'keep', keeping);
    await decide(first, 'discard');
    await agent.call('undo_saves', { flowId: seriesId, saves: [keeping] });
    expect((await candidatesOf(subject)).find(({ kept }) => kept)).toMatchObject({
      number: 1,
      discarded: false,
    });
  },
);

test('undoing the call that created an episode deletes it, and undoing that brings it back', async () => {
  const [creating, undoing] = [randomUUID(), randomUUID()];
  const count = async () => (await agent.call('get_flow', { flowId: seriesId })).episodes.length;
  await agent.call('save_episode', { seriesId, requestId: creating });
  await agent.call('undo_saves', { flowId: seriesId, saves: [creating], requestId: undoing });
  expect(await count()).toBe(1);
  await agent.call('undo_saves', { flowId: seriesId, saves: [undoing] });
  expect(await count()).toBe(2);
});

test('undoing the creation of an episode leaves one that has been worked on since', async () => {
  const requestId = randomUUID();
  ({ episodeId } = await agent.call('save_episode', { seriesId, title: 'Two', requestId }));
  await save({ scenes: [{ shots: [{ action: 'An hour of work.' }] }] });
  expect(await agent.call('undo_saves', { flowId: seriesId, saves: [requestId] })).toEqual({
    changed: false,
    left: [{ kind: 'episode', name: 'Two', reason: 'changed' }],
  });
});

describe.each([
  ['action', 'Rain falls. Gulls cry.', ['Rain falls.', 'Gulls cry.']],
  ['dialogue', 'Mara: Come in. Sit.', ['Mara: Come in.', 'Mara: Sit.']],
])('a split or a join of the %s is undone whole or not at all', (field, whole, halves) => {
  const words = async () => (await read()).scenes[0].shots.map((shot) => shot[field]);
  const set = (id, text) => save({ shots: [{ id, [field]: text }] });
  async function change(edit) {
    const before = await words();
    const { version } = await save(edit(await read()));
    return { before, version, parts: (await read()).scenes[0].shots.map(({ id }) => id) };
  }
  beforeEach(() => save({ shots: [ids.a, ids.b].map((id) => ({ id, action: '' })) }));

  async function split() {
    await set(ids.a, whole);
    return change(splitShot(ids.a));
  }
  async function join() {
    await set(ids.a, halves[0]);
    await set(ids.b, halves[1]);
    return change(joinShots(ids.a, ids.b));
  }

  test.each([
    ['the first half is reworded', split, ([id]) => set(id, 'New.')],
    ['the first half is deleted', split, ([id]) => save({ remove: [id] })],
    ['the second half is changed', split, ([, id]) => save({ shots: [{ id, camera: 'Crane' }] })],
    ['the joined shot is reworded', join, ([id]) => set(id, `${whole} Now.`)],
  ])('not at all once %s', async (_, edit, since) => {
    const { version, parts } = await edit();
    await since(parts);
    const before = await words();
    const { changed, left } = await undo(version);
    expect([changed, left.length, await words()]).toEqual([false, 1, before]);
  });

  test('whole when only one of its shots is named', async () => {
    for (const edit of [join, split]) {
      const { before, version: undoVersion, parts } = await edit();
      const onlyId = edit === join ? ids.b : parts[1];
      await agent.call('restore_version', { flowId: seriesId, episodeId, undoVersion, onlyId });
      expect(await words()).toEqual(before);
    }
  });
});

describe('an id that the caller chose', () => {
  test('is refused if it is malformed, in use, or not declared', async () => {
    const adding = (id) => ({ newIds: [id], shots: [{ id, afterId: ids.a }] });
    const other = await agent.call('save_episode', { seriesId, scenes: [{ shots: [{}] }] });
    for (const id of ['shot_a.b/c', newEntryId('scene'), ids.b, other.scenes[0].shots[0].id])
      expect(await refusal(adding(id))).toMatchObject({
        code: 'invalid_input',
        fields: [{ path: 'newIds' }],
      });
    expect(await refusal({ ...adding(newEntryId('shot')), newIds: [] })).toMatchObject({
      code: 'not_found',
    });
    expect(await order()).toBe('abcde');
  });

  test('never lets a new character overwrite a namesake', async () => {
    const id = newEntryId('character');
    const adding = (name) => ({ flowId: seriesId, newIds: [id], characters: [{ id, name }] });
    expect(await agent.refusal('save_flow', adding('mara'))).toMatchObject({
      code: 'invalid_input',
    });
    expect((await agent.call('save_flow', adding('Pim'))).characters[1]).toMatchObject({ id });
    expect(await agent.refusal('save_flow', adding('Ben'))).toMatchObject({
      code: 'invalid_input',
    });
  });
});

describe('a join', () => {
  const join = (id, other) => save({ shots: [{ id, join: other }] });
  const optionsOf = async (id) =>
    (await candidatesOf({ kind: 'shot', id }))
      .map(({ number, image }) => [number, image.uri])
      .sort();
  const commented = async () => (await read()).comments.map(({ shotId }) => shotId);

  test('hands over the frame, candidates and comments, and each undo hands them back', async () => {
    const [onA, onB, onC] = [
      await upload({ kind: 'shot', id: ids.a }),
      await upload({ kind: 'shot', id: ids.b }),
      await upload({ kind: 'shot', id: ids.c }),
    ];
    const borrowed = await upload();
    await save({ shots: [{ id: ids.b, frameUri: borrowed }] });
    const link = await person.call('create_review_link', {
      flowId: seriesId,
      episodeId,
      title: 'A',
    });
    await app.fetch(link.reviewUrl.replace('/review/', '/api/reviews/'), {
      method: 'POST',
      body: JSON.stringify({ shotId: ids.c, frameUri: '', name: 'Client', text: 'Darker' }),
    });
    const versions = [(await join(ids.b, ids.c)).version, (await join(ids.a, ids.b)).version];
    expect(await optionsOf(ids.a)).toEqual([
      [1, onA],
      [2, onB],
      [3, onC],
      [4, borrowed],
    ]);
    expect(await commented()).toEqual([ids.a]);
    const kept = await agent.call('review_candidates', {
      seriesId,
      decisions: [{ uri: onC, action: 'star' }],
    });
    expect(kept.candidates).toMatchObject([{ subject: { id: ids.a, name: 'Shot 1.1' } }]);

    for (const version of versions.toReversed()) await undo(version);
    expect(await optionsOf(ids.a)).toEqual([[1, onA]]);
    expect(await optionsOf(ids.c)).toEqual([[1, onC]]);
    expect(await commented()).toEqual([ids.c]);
  });

  test('gets a picture that was still being drawn for the joined shot', async () => {
    const { version } = await join(ids.a, ids.b);
    const uri = await upload();
    const home = { workspaceId: agent.workspaceId, flowId: seriesId, variant: episodeId };
    const subject = { kind: 'shot', id: ids.b, name: 'Shot 1.2', episodeId } as const;
    await app.db.$transaction((tx) =>
      recordCandidates(tx, [{ ...home, subject, assetId: assetIdOf(uri) }]),
    );
    expect(await optionsOf(ids.a)).toEqual([[1, uri]]);
    await undo(version);
    expect(await optionsOf(ids.b)).toEqual([[1, uri]]);
  });

  test('is called a join in the history, as that of two scenes is', async () => {
    const removals = async () => {
      const { versions } = await person.call('list_versions', { flowId: seriesId, episodeId });
      return versions[0].differences.filter(({ change }) => change === 'removed');
    };
    await join(ids.a, ids.b);
    expect(await removals()).toMatchObject([{ id: ids.b, joinedInto: 'Shot 1.1' }]);
    await save({ remove: [ids.c] });
    expect((await removals())[0].joinedInto).toBeUndefined();
    const shots = [ids.a, ids.d, ids.e].map((id) => ({ id }));
    await save({ scenes: [{ id: ids.second, shots }], remove: [ids.first] });
    expect(await removals()).toMatchObject([{ id: ids.first, joinedInto: 'Scene 1' }]);
  });

  test('is refused into itself or into a shot that goes', async () => {
    for (const patch of [
      { shots: [{ id: ids.a, join: ids.a }] },
      { shots: [{ id: ids.a, join: ids.b }], remove: [ids.a] },
    ])
      expect(await refusal(patch)).toMatchObject({ code: 'invalid_input' });
  });
});
