import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';

let app, openai, agent, art, model, seriesId, episodeId, sceneId, ids;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
  agent = await app.admin.newWorkspace(5000);
  art = {};
  for (const name of ['Mara', 'Pim', 'Pier', 'Lantern', 'one', 'two']) {
    const contentBase64 = (await picture(name)).toString('base64');
    art[name] = await agent.call('upload_image', { fileName: `${name}.png`, contentBase64 });
  }
  model = (await agent.call('list_models')).models.find(({ provider }) => provider === 'openai').id;
  await app.admin.call('save_model', { id: 'two', copyOf: 'sketch', maxReferences: 2 });
  await app.admin.call('save_model', { id: 'faces', copyOf: 'sketch', inputRoles: ['identity'] });
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});

const [MARA, PIM] = [{ name: 'Mara' }, { name: 'Pim' }];

beforeEach(async () => {
  openai.reset();
  const design = (name) => ({ name, visualDescription: 'Grey.', referenceImageUri: art[name].uri });
  seriesId = await agent.newSeries({
    characters: [design('Mara'), design('Pim')],
    locations: [design('Pier')],
    props: [design('Lantern')],
  });
  const shots = [
    { action: 'Mara and Pim wait.', cast: [MARA, PIM], props: ['Lantern'] },
    { dialogue: 'Mara (whispering): Is it late?', cast: [MARA] },
    { dialogue: 'Pim: It is.', cast: [PIM] },
    { action: 'Gulls circle.', cast: [] },
  ];
  const episode = await agent.call('save_episode', {
    seriesId,
    scenes: [{ heading: 'EXT. PIER - DUSK', location: 'Pier', shots }],
  });
  ({ episodeId } = episode);
  sceneId = episode.scenes[0].id;
  ids = episode.scenes[0].shots.map(({ id }) => id);
});

const save = (fields) => agent.call('save_episode', { seriesId, episodeId, ...fields });
const saveScene = (fields, more) => save({ scenes: [{ id: sceneId, ...fields }], ...more });
const saveShot = (at, fields) => save({ shots: [{ id: ids[at], ...fields }] });
const read = () => agent.call('get_episode', { seriesId, episodeId });
const plan = (more) => agent.call('plan_generation', { seriesId, episodeId, model, ...more });
const subjectAt = (at) => ({ kind: 'shot', id: ids[at] });
const next = async (at) =>
  (await agent.call('list_candidates', { seriesId, subject: subjectAt(at), model })).nextDrawing;
const outdated = async () =>
  (await read()).scenes[0].shots.flatMap(({ id, frameStatus }) =>
    frameStatus === 'outdated' ? ids.indexOf(id) : [],
  );
const crossings = async () =>
  (await read()).notes.filter(({ code }) => /crosses_line|drawn_before_flip/.test(code));

async function buy({ planId }) {
  const { workId } = await agent.call('run_plan', { planId });
  return (await agent.call('get_work', { workId, waitSeconds: 60 })).jobs;
}

async function drawAll() {
  await buy(await plan());
  await agent.call('review_candidates', { seriesId, keepFirst: { episodeId } });
}

describe('before a purchase', () => {
  const shown = ({ prompt, references }) => ({
    prompt,
    files: references.map(({ uri }) => Object.values(art).find((one) => one.uri === uri).sha256),
  });
  // A multipart form ends its lines with CRLF.
  const received = () =>
    openai.bill.map(({ prompt, references }) => ({
      prompt: prompt.replaceAll('\r\n', '\n'),
      files: references.map(sha256),
    }));

  test('a plan and a shot show exactly what the provider then receives, over REST and MCP', async () => {
    await saveScene({ continuity: 'first', shots: [{ id: ids[0], frameUri: art.one.uri }] });
    const planned = await plan();
    const mcp = await connectMcp('legacy', app.url, agent.key, app.fetch);
    expect((await mcp.call('plan_generation', { seriesId, episodeId, model })).items).toEqual(
      planned.items,
    );
    const { nextDrawing } = await mcp.call('list_candidates', { seriesId, subject: subjectAt(1) });
    expect(openai.bill).toEqual([]);

    await buy(planned);
    expect(received()).toHaveLength(3);
    expect(received()).toEqual(expect.arrayContaining(planned.items.map(shown)));
    openai.reset();
    await agent.call('create_candidates', { seriesId, subject: subjectAt(1), model });
    expect(received()).toEqual([shown(nextDrawing)]);
  });

  test('a long plan gives its prompts when asked, and is the same plan', async () => {
    await saveScene({ shots: Array.from({ length: 20 }, () => ({ action: 'Waves.' })) });
    const [brief, full] = [await plan(), await plan({ prompts: true })];
    expect(brief.items.filter(({ prompt }) => prompt)).toEqual([]);
    expect(full.items.filter(({ prompt }) => prompt)).toHaveLength(24);
    expect(full.planId).toBe(brief.planId);
  });
});

describe('continuity', () => {
  beforeEach(() =>
    save({
      shots: [
        { id: ids[0], frameUri: art.one.uri },
        { id: ids[1], frameUri: art.two.uri },
      ],
    }),
  );
  const earlierOf = async (at) =>
    (await next(at)).references.find(({ label }) => label === 'Earlier frame')?.uri;

  test('is off until it is chosen, and is then sent in its role and priced', async () => {
    const without = await next(3);
    expect(await earlierOf(3)).toBeUndefined();
    await saveScene({ continuity: 'first' });
    expect([await earlierOf(0), await earlierOf(3)]).toEqual([undefined, art.one.uri]);
    await saveScene({ continuity: 'previous' });
    const { prompt, priceCredits } = await next(3);
    expect(prompt).toMatch(/Reference 2 shows Earlier frame\. .* Do not copy its composition/);
    expect(priceCredits).toBeGreaterThan(without.priceCredits);
    const { jobs } = await agent.call('create_candidates', { seriesId, subject: subjectAt(3) });
    expect(jobs[0]).toMatchObject({
      priceCredits,
      references: [{ role: 'identity' }, { role: 'continuity', sha256: art.two.sha256 }],
    });

    const { scenes } = await saveShot(3, { leaveOut: ['Earlier frame'] });
    expect(scenes[0].shots[3].leaveOut).toEqual(['Earlier frame']);
    expect(await next(3)).toEqual(without);
  });

  test('outdates nothing, also when the frame that went along is replaced', async () => {
    await saveScene({ continuity: 'previous' });
    await drawAll();
    await saveShot(1, { frameUri: art.one.uri });
    expect(await outdated()).toEqual([]);
    await saveScene({ continuity: 'off' });
    expect(await outdated()).toEqual([]);
  });

  test.each([
    ['two', [2]],
    ['faces', [2, 3]],
  ])(
    'gives way on the model %s, which the plan says and a single purchase refuses',
    async (id, at) => {
      await saveScene({ continuity: 'previous' });
      const planned = await plan({ model: id });
      expect(planned.items.filter(({ leftOut }) => leftOut)).toMatchObject(
        at.map((one) => ({
          subject: subjectAt(one),
          leftOut: [{ name: 'Earlier frame', uri: art.two.uri }],
          prompt: expect.not.stringContaining('Earlier frame'),
        })),
      );
      expect(planned.warnings).toContainEqual(
        expect.stringMatching(/earlier frame in shots? 1\.3/),
      );
      const one = { seriesId, subject: subjectAt(2), model: id };
      expect((await agent.refusal('create_candidates', one)).references).toContain('Earlier frame');
      const [job] = await buy(planned);
      expect(job.references.map(({ label }) => label)).toEqual(['Pim', 'Pier']);
    },
  );

  test('a plan says where no earlier frame is kept yet', async () => {
    await saveScene(
      { continuity: 'first' },
      {
        shots: [
          { id: ids[0], frameUri: '' },
          { id: ids[1], frameUri: '' },
        ],
      },
    );
    expect((await plan()).warnings).toEqual([expect.stringContaining('shots 1.2, 1.3 and 1.4')]);
  });
});

test('a plan names what a crowded shot would best leave out, and leaves out none of it', async () => {
  const { skipped } = await plan({ model: 'two' });
  expect(skipped).toMatchObject([
    {
      code: 'too_many_references',
      reason: expect.stringContaining('"Pier", "Lantern"'),
      leftOut: [{ name: 'Pier' }, { name: 'Lantern' }],
    },
  ]);
  await saveShot(0, { leaveOut: skipped[0].leftOut.map(({ name }) => name) });
  expect((await plan({ model: 'two' })).skipped).toEqual([]);
});

test('a flip turns every prompt, outdates and flags the frames with people, and is undone', async () => {
  await drawAll();
  const { scenes } = await saveScene({ flipped: true }, { requestId: 'the-flip' });
  expect(scenes[0].flipped).toBe(true);
  expect((await next(1)).prompt).toContain('Mara is screen right, looking screen left');
  expect(await outdated()).toEqual([0, 1, 2]);
  expect((await crossings()).map(({ shotId }) => shotId)).toEqual(ids.slice(0, 3));
  expect((await plan()).items[0].outdated).toBe('The scene’s sides have been flipped.');

  await agent.call('undo_saves', { flowId: seriesId, saves: ['the-flip'] });
  expect((await read()).scenes[0].flipped).toBe(false);
  expect([await outdated(), await crossings()]).toEqual([[], []]);
});

test('a scene keeps its choices when it is sent back whole, padded or copied', async () => {
  const saved = await saveScene({ flipped: true, continuity: 'first' });
  expect((await agent.call('save_episode', await read())).version).toBe(saved.version);
  const mcp = await connectMcp('legacy', app.url, agent.key, app.fetch);
  const padded = { id: sceneId, afterId: '', flipped: false, continuity: null };
  await mcp.call('save_episode', { seriesId, episodeId, title: '', scenes: [padded] });
  seriesId = (await agent.call('duplicate_flow', { flowId: seriesId })).flowId;
  expect((await read()).scenes[0]).toMatchObject({ flipped: true, continuity: 'first' });
});

test('words that cross the line get a note, which a flip ends', async () => {
  await saveShot(1, { camera: 'Close-up, Mara screen right' });
  expect(await crossings()).toMatchObject([
    { shotId: ids[1], name: 'Mara', message: expect.stringContaining('Mara screen right') },
  ]);
  await saveScene({ flipped: true });
  expect(await crossings()).toEqual([]);
});

test('a frame is outdated by who speaks and how, and not by the words or a neighbour', async () => {
  await drawAll();
  await saveShot(1, { dialogue: 'Mara (whispering, CONT’D): Run!\n(beat) Now.', cast: [MARA] });
  await saveShot(0, { dialogue: 'Pim: Cold.', cast: [MARA, PIM] });
  await saveShot(3, { dialogue: 'Narrator (V.O.): They waited.', cast: [] });
  await save({ shots: [{ afterId: ids[0], action: 'Pim kneels.', cast: [PIM] }] });
  const { characters } = await agent.call('get_flow', { flowId: seriesId });
  await agent.call('save_flow', {
    flowId: seriesId,
    characters: [{ id: characters[1].id, name: 'Pip' }],
  });
  expect(await outdated()).toEqual([]);

  await saveShot(1, { dialogue: 'Mara (furious): Run!', cast: [MARA] });
  await saveShot(2, { dialogue: 'Mara (O.S.): It is.', cast: [{ name: 'Pip' }] });
  expect(await outdated()).toEqual([1, 2]);
});

test('a frame and a scene that an earlier release stored stay as they are', async () => {
  await drawAll();
  await app.db.$executeRaw`
    UPDATE "Candidate" SET inputs = inputs - 'acting' - 'sides' WHERE "flowId" = ${seriesId}`;
  await app.db.$executeRaw`
    UPDATE "Episode" SET document = document #- '{scenes,0,flipped}' #- '{scenes,0,continuity}'
    WHERE id = ${episodeId}`;
  expect((await read()).scenes[0]).toMatchObject({ flipped: false, continuity: 'off' });
  await saveScene({ flipped: true });
  await saveShot(1, { dialogue: 'Mara (furious): Run!', cast: [MARA] });
  expect([await outdated(), await crossings()]).toEqual([[], []]);
});

test('the other end of a call is drawn in its own place', async () => {
  const scenes = [
    {
      heading: 'EXT. PIER - DUSK',
      location: 'Pier',
      shots: [{ action: 'Pim picks up the phone.' }],
    },
    {
      heading: 'INT. LOFT - NIGHT',
      shots: [
        { action: 'Mara paces, on the phone.' },
        { dialogue: 'Mara: Where are you?' },
        { dialogue: 'Pim: Close.' },
      ],
    },
  ];
  const episode = await agent.call('save_episode', { seriesId, title: 'The call', scenes });
  ids = episode.scenes[1].shots.map(({ id }) => id);
  const [near, far] = [await next(1), await next(2)];
  expect(near.prompt).toContain('Setting: INT. LOFT - NIGHT');
  expect(far.prompt).toContain('Setting: EXT. PIER - DUSK');
  expect(far.references.map(({ label }) => label)).toEqual(['Pim', 'Pier']);
});
