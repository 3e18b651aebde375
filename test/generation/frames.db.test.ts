import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let app, openai, agent, person, art, seriesId, episodeId, ids;

async function upload(name, more) {
  const contentBase64 = (await picture(name)).toString('base64');
  return agent.call('upload_image', { fileName: `${name}.png`, contentBase64, ...more });
}

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
  agent = await app.admin.newWorkspace(5000);
  person = await app.addMember(agent.workspaceId, 'editor');
  art = {};
  for (const name of ['mara', 'gala', 'theo', 'harbour', 'lantern', 'layout', 'other'])
    art[name] = await upload(name);
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});

const [MARA, THEO] = [{ name: 'Mara' }, { name: 'Theo' }];
const SCENES = [
  {
    heading: 'EXT. HARBOUR - NIGHT',
    location: 'Harbour',
    lighting: 'Moonlight',
    outfits: [{ name: 'Mara', outfit: 'Gala' }],
    shots: [{ action: 'both', camera: 'Wide', cast: [MARA, THEO], props: ['Lantern'] }],
  },
  {
    shots: [
      { action: 'mara', cast: [MARA] },
      { action: 'theo', cast: [THEO] },
      { action: 'unseen', cast: [THEO], leaveOut: ['Theo'] },
    ],
  },
];

beforeEach(async () => {
  openai.reset();
  const design = (name) => ({
    name,
    visualDescription: `${name}, in grey.`,
    referenceImageUri: art[name.toLowerCase()].uri,
  });
  const gala = { name: 'Gala', description: 'A green dress.', referenceImageUri: art.gala.uri };
  seriesId = await agent.newSeries({
    characters: [{ ...design('Mara'), outfits: [gala] }, design('Theo')],
    locations: [design('Harbour')],
    props: [design('Lantern')],
  });
  const pilot = await agent.call('save_episode', { seriesId, scenes: SCENES });
  ({ episodeId } = pilot);
  ids = Object.fromEntries(shotsOf(pilot).map(({ action, id }) => [action, id]));
});

const shotsOf = ({ scenes }) => scenes.flatMap(({ shots }) => shots);
const save = (fields, by = agent) => by.call('save_episode', { seriesId, episodeId, ...fields });
const saveFlow = (fields) => agent.call('save_flow', { flowId: seriesId, ...fields });
const plan = (options) => agent.call('plan_generation', { seriesId, episodeId, ...options });
const review = (fields) => agent.call('review_candidates', { seriesId, ...fields });
const subjectOf = (action) => ({ kind: 'shot', id: ids[action] });
const draw = async (action, more) =>
  (await agent.call('create_candidates', { seriesId, subject: subjectOf(action), ...more })).jobs;
const having = async (status) =>
  shotsOf(await agent.call('get_episode', { seriesId, episodeId })).flatMap((shot) =>
    shot.frameStatus === status ? shot.action : [],
  );

async function drawAll(id = episodeId) {
  const { workId } = await agent.call('run_plan', {
    planId: (await plan({ episodeId: id })).planId,
  });
  await agent.call('get_work', { workId, waitSeconds: 60 });
  return review({ keepFirst: { episodeId: id } });
}

test('a frame is drawn from the kept picture of all that is in it, each named', async () => {
  await save({
    shots: [{ id: ids.both, layoutUri: art.layout.uri, dialogue: 'Mara: Unlettered.' }],
  });
  const [job] = await draw('both');
  const sent = ['gala', 'theo', 'harbour', 'lantern', 'layout'].map((name) => art[name].sha256);
  const labels = ['Mara, Gala', 'Theo', 'Harbour', 'Lantern', 'Layout'];
  expect(job.references).toMatchObject(labels.map((label, at) => ({ label, sha256: sent[at] })));
  const [{ prompt, references }] = openai.bill;
  expect(references.map(sha256)).toEqual(sent);
  labels.forEach((label, at) => expect(prompt).toContain(`Reference ${at + 1} shows ${label}.`));
  expect(prompt).toMatch(
    /Camera: Wide\s[^]*Lighting: Moonlight\s[^]*Wearing: Gala. A green dress./,
  );
  expect(prompt).not.toContain('Unlettered');

  expect(job.subject).toEqual({ ...subjectOf('both'), name: 'Shot 1.1', episodeId });
  expect(await having('current')).toEqual([]);
  await agent.call('save_episode', JSON.parse(job.next.slice(job.next.indexOf('{'))));
  expect(await having('current')).toEqual(['both']);
});

test('a new kept picture outdates exactly its frames, and one plan redraws the unlocked', async () => {
  const other = await agent.call('save_episode', { seriesId, scenes: SCENES });
  expect((await drawAll()).candidates).toHaveLength(4);
  await drawAll(other.episodeId);
  await save({ episodeId: other.episodeId, locked: true }, person);

  const { characters } = await saveFlow({
    characters: [{ name: 'Mara', visualDescription: 'New.' }],
  });
  await saveFlow({ characters: [{ id: characters[0].id, name: 'Maren' }] });
  await save({ shots: [{ id: ids.theo, dialogue: 'Theo: Hm.', durationMs: 900, afterId: '' }] });
  expect(await having('outdated')).toEqual([]);

  await saveFlow({ characters: [{ name: 'Theo', referenceImageUri: art.other.uri }] });
  expect(await having('outdated')).toEqual(['both', 'theo']);
  const redraw = await plan({ episodeId: undefined, only: 'outdated' });
  expect(redraw.items.map(({ subject }) => subject.id)).toEqual([ids.both, ids.theo]);
  expect(redraw.skipped).toMatchObject([{ code: 'locked' }, { code: 'locked' }]);
  const locked = { seriesId, subject: redraw.skipped[0].subject };
  expect((await agent.refusal('create_candidates', locked)).code).toBe('forbidden');

  const { candidates } = await agent.call('list_candidates', {
    seriesId,
    subject: subjectOf('theo'),
  });
  expect(candidates).toMatchObject([{ kept: true, outdated: expect.stringContaining('cast') }]);
  await review({ decisions: [{ uri: candidates[0].image.uri, action: 'still_good' }] });
  expect(await having('outdated')).toEqual(['both']);
  expect((await agent.refusal('run_plan', { planId: redraw.planId })).code).toBe('plan_changed');
});

test('a frame is outdated when two in it trade pictures, or one with no look gives way to another', async () => {
  await saveFlow({ characters: [{ name: 'Guard' }, { name: 'Cook' }] });
  const shots = [
    { id: ids.mara, cast: [MARA, THEO] },
    { id: ids.theo, cast: [{ name: 'Guard' }] },
  ];
  await save({ shots });
  await Promise.all([draw('mara'), draw('theo')]);
  await review({ keepFirst: { episodeId } });
  await saveFlow({
    characters: [
      { ...MARA, referenceImageUri: art.theo.uri },
      { ...THEO, referenceImageUri: art.mara.uri },
    ],
  });
  await save({ shots: [{ id: ids.theo, cast: [{ name: 'Cook' }] }] });
  expect(await having('outdated')).toEqual(['mara', 'theo']);
});

test('a plan warns of a missing picture, and offers just the references that it lacks', async () => {
  await saveFlow({
    characters: [
      { name: 'Theo', referenceImageUri: '' },
      { name: 'Extra', visualDescription: 'Unused.' },
    ],
  });
  await save({ shots: [{ id: ids.mara, cast: [{ name: 'Mara', outfit: 'spacesuit' }] }] });
  await saveFlow({ spacesuitDesign: 'White.' });
  const { items, warnings, unsettled } = await plan();
  expect(items).toHaveLength(4);
  expect(items[1].references).toEqual([{ label: 'Mara', uri: art.mara.uri }]);
  expect(warnings).toEqual([expect.stringContaining('"Mara · spacesuit", "Theo"')]);
  expect(unsettled.map(({ frameCount }) => frameCount)).toEqual([1, 2]);
  const first = await plan({ kinds: ['character', 'location', 'prop'] });
  expect(first.items.map(({ subject }) => subject)).toEqual(
    unsettled.map(({ subject }) => subject),
  );
  expect(openai.bill).toEqual([]);
});

test('a frame with more references than the model takes is not bought until some are left out', async () => {
  const { model } = await plan();
  const { models } = await agent.call('list_models');
  const { maxReferences } = models.find(({ id }) => id === model);
  const props = [];
  for (let n = 0; n < maxReferences; n++)
    props.push({
      name: `Cup ${n}`,
      aliases: [],
      referenceImageUri: (await upload(`cup ${n}`)).uri,
    });
  await saveFlow({ props });
  await save({ shots: [{ id: ids.theo, props: props.map(({ name }) => name) }] });

  const crowded = await plan({ sceneId: '2' });
  expect(crowded.skipped).toMatchObject([
    { code: 'too_many_references', subject: subjectOf('theo') },
  ]);
  expect(crowded.warnings).toEqual([expect.stringContaining('leave a reference out')]);
  const refused = await agent.refusal('create_candidates', {
    seriesId,
    subject: subjectOf('theo'),
  });
  expect([refused.code, openai.bill]).toEqual(['too_many_references', []]);
  await save({ shots: [{ id: ids.theo, leaveOut: ['Cup 0'] }] });
  expect((await plan({ sceneId: '2' })).items).toHaveLength(3);
});

test('a frame whose prompt is too long does not hold up the others', async () => {
  const long = 'grey '.repeat(1600);
  await saveFlow({ characters: [MARA, THEO].map((one) => ({ ...one, visualDescription: long })) });
  await save({ shots: [{ id: ids.both, action: long, prompt: long }] });
  expect((await plan()).skipped).toMatchObject([
    { code: 'over_limit', subject: subjectOf('both') },
  ]);
  expect((await drawAll()).candidates).toHaveLength(3);
});

test('keeping the first fills only empty shots, as one version, and passes over the discarded', async () => {
  const [first, second] = await draw('mara', { count: 2 });
  await Promise.all([draw('both'), draw('theo')]);
  const own = await upload('own', { seriesId, subject: { kind: 'shot', name: '2.2' } });
  await review({ decisions: [{ uri: own.uri, action: 'keep' }] });
  expect((await plan()).skipped).toMatchObject(Array(2).fill({ code: 'awaiting_review' }));

  const { candidates, episodes } = await review({
    decisions: [{ uri: first.image.uri, action: 'discard' }],
    keepFirst: { episodeId, sceneId: '2' },
  });
  expect(candidates).toMatchObject([{ discarded: true }, { kept: true }]);
  expect(episodes).toEqual([{ episodeId, version: 3 }]);
  const frames = shotsOf(await agent.call('get_episode', { seriesId })).map((one) => one.frameUri);
  expect(frames).toEqual(['', second.image.uri, own.uri, '']);
  const kept = { seriesId, subject: { kind: 'shot', episodeId }, show: 'kept' };
  expect((await agent.call('list_candidates', kept)).candidates).toHaveLength(2);
  expect((await person.call('get_picture_uses', { uri: own.uri })).versions).toMatchObject([
    { current: true },
  ]);

  await save({ locked: true }, person);
  const again = await agent.refusal('review_candidates', { seriesId, keepFirst: { episodeId } });
  expect(again.code).toBe('forbidden');
});

test('a plan outlasts a shot added before its scene, and a copy of the series keeps its marks', async () => {
  const { scenes } = await agent.call('get_episode', { seriesId });
  const { planId } = await plan({ sceneId: scenes[1].id });
  await save({ scenes: [{ afterId: '' }] });
  const { workId } = await agent.call('run_plan', { planId });
  const { jobs } = await agent.call('get_work', { workId, waitSeconds: 60 });
  const edit = await agent.call('edit_image', { image: jobs[0].image.uri, instruction: 'Rain.' });
  expect(edit.subject).toMatchObject({ id: ids.mara, name: 'Shot 3.1' });
  await review({ keepFirst: { episodeId } });
  await save({ shots: [{ id: ids.mara, camera: 'Close-up' }] });

  seriesId = (await agent.call('duplicate_flow', { flowId: seriesId })).flowId;
  expect([await having('outdated'), await having('current')]).toEqual([
    ['mara'],
    ['theo', 'unseen'],
  ]);
});

test('a picture in two roles is sent once, and the prompt names it in both', async () => {
  await save({ shots: [{ id: ids.both, layoutUri: art.harbour.uri }] });
  await draw('both', { like: art.theo.uri, references: [art.other.uri] });
  const [{ prompt, references }] = openai.bill;
  expect(references).toHaveLength(5);
  expect(prompt.match(/^Reference \d shows [^.]+/gm).slice(2)).toEqual([
    'Reference 3 shows Harbour',
    'Reference 4 shows Lantern',
    'Reference 3 shows Layout too',
    'Reference 2 shows More like this too',
    'Reference 5 shows Added picture 1',
  ]);
});

test('a new aspect ratio outdates the frames that recorded theirs', async () => {
  await Promise.all([draw('mara'), draw('theo')]);
  await review({ keepFirst: { episodeId } });
  await app.db
    .$executeRaw`UPDATE "Candidate" SET inputs = inputs - 'shape' WHERE "subjectId" = ${ids.theo}`;
  await saveFlow({ aspectRatio: '9:16' });
  expect([await having('outdated'), await having('current')]).toEqual([['mara'], ['theo']]);
  expect((await plan({ only: 'outdated' })).items).toMatchObject([
    { subject: subjectOf('mara'), outdated: expect.stringContaining('aspect ratio') },
  ]);
});
