import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { readSubject } from '@/lib/sketch/embedded-subject';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';

let app, openai, agent, person, art, seriesId, episodeId, ids;

async function upload(name, more, size) {
  const contentBase64 = (await picture(name, size)).toString('base64');
  return agent.call('upload_image', { fileName: `${name}.png`, contentBase64, ...more });
}

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
  agent = await app.admin.newWorkspace(50_000);
  person = await app.addMember(agent.workspaceId, 'editor');
  art = {};
  for (const name of ['mara', 'gala', 'theo', 'harbour', 'style', 'other'])
    art[name] = await upload(name);
  await app.admin.call('save_model', {
    id: 'no-edits',
    copyOf: 'sketch',
    inputRoles: ['identity'],
  });
  await app.admin.call('save_model', { id: 'takes-two', copyOf: 'sketch', maxReferences: 2 });
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});

const [MARA, THEO, PIM] = [{ name: 'Mara' }, { name: 'Theo' }, { name: 'Pim' }];
const SHOTS = [
  { action: 'both', cast: [{ name: 'Mara', outfit: 'Gala' }, THEO] },
  { action: 'mara', cast: [MARA] },
  { action: 'pim', cast: [PIM] },
  { action: 'nobody', cast: [] },
  { action: 'unseen', cast: [THEO], leaveOut: ['Theo'] },
];

beforeEach(async () => {
  openai.reset();
  const design = (name) => ({
    name,
    visualDescription: `${name}, in grey.`,
    referenceImageUri: art[name.toLowerCase()]?.uri,
  });
  const outfits = [
    { name: 'Gala', description: 'A green dress.', referenceImageUri: art.gala.uri },
    { name: 'Kimono', description: 'A blue kimono.' },
  ];
  seriesId = await agent.newSeries({
    styleImageUri: art.style.uri,
    characters: [{ ...design('Mara'), outfits }, design('Theo'), design('Pim')],
    locations: [design('Harbour')],
  });
  const scenes = [{ heading: 'EXT. HARBOUR - DAY', location: 'Harbour', shots: SHOTS }];
  const pilot = await agent.call('save_episode', { seriesId, scenes });
  ({ episodeId } = pilot);
  ids = Object.fromEntries(pilot.scenes[0].shots.map(({ action, id }) => [action, id]));
});

const shot = (action) => ({ kind: 'shot', id: ids[action], episodeId });
const look = (name, more) => ({ kind: 'character', name, ...more });
const saveShot = (action, fields) =>
  agent.call('save_episode', { seriesId, episodeId, shots: [{ id: ids[action], ...fields }] });
const saveCharacter = (fields) =>
  agent.call('save_flow', { flowId: seriesId, characters: [fields] });
const buy = async (subject, more) =>
  (await agent.call('create_candidates', { seriesId, subject, ...more })).jobs[0];
const draw = async (subject, more) => (await buy(subject, more)).image.uri;
const fix = (subject, uri, more) => draw(subject, { fix: uri, ...more });
const keep = (uri) =>
  agent.call('review_candidates', { seriesId, decisions: [{ uri, action: 'keep' }] });
const listed = async (uri) =>
  (await agent.call('list_candidates', { seriesId })).candidates.find(
    ({ image }) => image.uri === uri,
  );
const outdated = async (uri) => (await listed(uri)).outdated;
const sentIn = ({ references }) => references.map(({ label, role }) => `${role}: ${label}`);
const quoteOf = async (pictures, more) =>
  (await agent.call('quote_fixes', { seriesId, pictures, ...more })).fixes;

describe('what a fix sends', () => {
  test('for a frame: itself to edit, and everyone in it in the outfit that they wear', async () => {
    const { image } = await buy(shot('both'));
    const [quoted] = await quoteOf([{ uri: image.uri, subject: shot('both') }]);
    const job = await buy(shot('both'), { fix: image.uri, maxCredits: quoted.priceCredits });
    expect(sentIn(job)).toEqual(['edit: Picture to fix', 'identity: Mara, Gala', 'identity: Theo']);
    const { prompt, references } = openai.bill.at(-1);
    expect(references.map(sha256)).toEqual([image.sha256, art.gala.sha256, art.theo.sha256]);
    expect(prompt).toMatch(/Keep its composition, camera, poses, expressions, place, light/);
    expect(prompt).toMatch(/Cast: Mara[^]*Wearing: Gala[^]*Cast: Theo[^]*Reference 3 shows Theo/);
    expect(prompt.replaceAll('\r', '')).toBe(quoted.prompt);
    expect(job.chargedCredits).toBe(quoted.priceCredits);

    expect(await listed(job.image.uri)).toMatchObject({
      number: 2,
      kept: false,
      parents: [{ uri: image.uri, number: 1 }],
    });
    expect(await listed(image.uri)).toMatchObject({ discarded: false });
  });

  test.each([
    [{}, ['identity: Mara']],
    [{ outfit: 'Gala' }, ['identity: Mara', 'identity: Mara, Gala']],
    [{ outfit: 'Kimono' }, ['identity: Mara']],
    [{ outfit: 'Gala', view: 'turnaround' }, ['identity: Mara, Gala']],
  ])('for the look %j', async (which, kept) => {
    const uri = await draw(look('Mara', which));
    // The candidate says which look it is of.
    const job = await buy(look('Mara'), { fix: uri });
    expect(sentIn(job)).toEqual(['edit: Picture to fix', ...kept]);
    expect(job.subject).toMatchObject(which);
  });

  test('an outfit’s kept picture is fixed by the face, and never by itself', async () => {
    const job = await buy(look('Mara', { outfit: 'Gala' }), { fix: art.gala.uri });
    expect(openai.bill.at(-1).references.map(sha256)).toEqual([art.gala.sha256, art.mara.sha256]);
    expect(job.status).toBe('succeeded');
  });

  test('also the reference of someone whom the shot leaves out', async () => {
    const job = await buy(shot('unseen'), { fix: await draw(shot('unseen')) });
    expect(sentIn(job)).toEqual(['edit: Picture to fix', 'identity: Theo']);
  });

  test('a kept frame that is no candidate can be fixed, in its own shape', async () => {
    const { uri } = await upload('tall', {}, { width: 90, height: 160 });
    await saveShot('mara', { frameUri: uri });
    await fix(shot('mara'), uri, { instruction: 'Her scar is on the left.' });
    const { fields, prompt } = openai.bill.at(-1);
    const [width, height] = fields.size.split('x').map(Number);
    expect(width).toBeLessThan(height);
    expect(prompt).toContain('Her scar is on the left.');
  });

  test('a repeat with no requestId joins the open job, though the prompt has changed', async () => {
    const input = {
      seriesId,
      subject: shot('mara'),
      fix: await draw(shot('mara')),
      waitSeconds: 0,
    };
    openai.hold();
    const { workId } = await agent.call('create_candidates', input);
    await saveCharacter({ name: 'Mara', visualDescription: 'Mara, tall.' });
    expect((await agent.call('create_candidates', input)).workId).toBe(workId);
    openai.release();
    await agent.call('get_work', { workId, waitSeconds: 30 });
  });

  test('over MCP, once however often it is repeated', async () => {
    const mcp = await connectMcp('modern', app.url, agent.key, app.fetch);
    const input = { seriesId, subject: shot('mara'), fix: await draw(shot('mara')) };
    const first = await mcp.call('create_candidates', { ...input, requestId: 'fix-over-mcp' });
    const again = await mcp.call('create_candidates', { ...input, requestId: 'fix-over-mcp' });
    expect([again.workId, openai.bill.length]).toEqual([first.workId, 2]);
  });
});

test('a fix that cannot work is refused with its cause, and nothing is held', async () => {
  const uris = {};
  for (const action of Object.keys(ids)) uris[action] = await draw(shot(action));
  const [pim, gala] = [await draw(look('Pim')), await draw(look('Mara', { outfit: 'Gala' }))];
  const harbour = { kind: 'location', name: 'Harbour' };
  const place = await draw(harbour);
  const [before, sent] = [await agent.wallet(), openai.bill.length];
  for (const [subject, uri, more, code, words] of [
    [shot('pim'), uris.pim, {}, 'invalid_input', 'no kept reference of Pim'],
    [look('Pim'), pim, {}, 'invalid_input', 'Pim has no kept reference'],
    [shot('nobody'), uris.nobody, {}, 'invalid_input', 'Nobody is in Shot 1.4'],
    [look('Mara'), art.mara.uri, {}, 'invalid_input', 'it is the model'],
    [shot('mara'), uris.both, {}, 'invalid_input', 'no candidate of Shot 1.2'],
    [look('Theo'), gala, {}, 'invalid_input', 'no candidate of Theo'],
    [look('Mara', { outfit: 'Kimono' }), gala, {}, 'invalid_input', 'that outfit'],
    [harbour, place, {}, 'invalid_input', 'Only a frame or a character'],
    [shot('mara'), uris.mara, { like: uris.mara }, 'invalid_input', 'does not go with fix'],
    [shot('mara'), uris.mara, { model: 'no-edits' }, 'unsupported', 'cannot edit'],
    [shot('both'), uris.both, { model: 'takes-two' }, 'too_many_references', 'needs 3 pictures'],
    [shot('mara'), uris.mara, { maxCredits: 0 }, 'price_changed', 'Nothing was bought'],
  ]) {
    const input = { seriesId, subject, fix: uri, ...more };
    const error = await agent.refusal('create_candidates', input);
    expect([error.code, error.message]).toEqual([code, expect.stringContaining(words)]);
  }
  await person.call('save_episode', { seriesId, episodeId, locked: true });
  const locked = { seriesId, subject: shot('mara'), fix: uris.mara };
  expect((await agent.refusal('create_candidates', locked)).code).toBe('forbidden');
  expect([await agent.wallet(), openai.bill.length]).toEqual([before, sent]);
});

describe('when a fix is outdated', () => {
  test('it takes up a new reference, until the next one', async () => {
    const uri = await draw(shot('mara'));
    await saveCharacter({ name: 'Mara', referenceImageUri: art.other.uri });
    const fixed = await fix(shot('mara'), uri);
    expect([await outdated(uri), await outdated(fixed)]).toEqual([expect.any(String), undefined]);
    await saveCharacter({ name: 'Mara', referenceImageUri: art.mara.uri });
    expect([await outdated(uri), await outdated(fixed)]).toEqual([undefined, expect.any(String)]);
  });

  test('it keeps an old action, which its quote says', async () => {
    const uri = await draw(shot('mara'));
    await saveShot('mara', { action: 'Mara runs.' });
    const [quoted] = await quoteOf([{ uri, subject: shot('mara') }]);
    const fixed = await fix(shot('mara'), uri);
    expect(await outdated(fixed)).toMatch(/action/);
    expect(quoted.outdated).toBe(await outdated(fixed));
    await saveShot('mara', { action: 'mara' });
    expect(await outdated(fixed)).toBeUndefined();
  });

  test.each([[[MARA, THEO]], [[THEO]]])('it adds and swaps nobody: %j', async (cast) => {
    const uri = await draw(shot('mara'));
    await saveShot('mara', { cast });
    const once = await fix(shot('mara'), uri);
    expect(await outdated(once)).toMatch(/cast/);
    expect(await outdated(await fix(shot('mara'), once))).toMatch(/cast/);
  });

  test('the fix of an upload depends on the references alone', async () => {
    const { uri } = await upload('scan', { seriesId, subject: shot('mara') });
    const fixed = await fix(shot('mara'), uri);
    await saveShot('mara', { action: 'Mara runs.' });
    expect(await outdated(fixed)).toBeUndefined();
    await saveCharacter({ name: 'Mara', referenceImageUri: art.other.uri });
    expect(await outdated(fixed)).toMatch(/look/);
  });

  test('a character’s fix shows the description that its reference was drawn from', async () => {
    const [old, kimono] = [
      await draw(look('Mara')),
      await draw(look('Mara', { outfit: 'Kimono' })),
    ];
    await keep(await draw(look('Mara')));
    await saveCharacter({ name: 'Mara', visualDescription: 'Mara, with red hair.' });
    expect(await outdated(await fix(look('Mara'), old))).toMatch(/description/);
    await keep(await draw(look('Mara')));
    for (const uri of [old, kimono]) {
      expect(await outdated(uri)).toBeDefined();
      expect(await outdated(await fix(look('Mara'), uri))).toBeUndefined();
    }
  });
});

describe('a selection', () => {
  let pictures,
    count = 0;
  const order = (more) => ({ seriesId, pictures, requestId: `selection-${count++}`, ...more });
  beforeEach(async () => {
    pictures = [];
    for (const subject of [shot('both'), shot('mara'), look('Theo')])
      pictures.push({ subject, uri: await draw(subject) });
  });

  test('is one work at the quoted total, and a repeat buys nothing', async () => {
    const total = (await quoteOf(pictures)).reduce((sum, one) => sum + one.priceCredits, 0);
    const tooLittle = order({ maxCredits: total - 1 });
    expect(await agent.refusal('fix_candidates', tooLittle)).toMatchObject({ needed: total });
    const input = order({ maxCredits: total });
    const work = await agent.call('fix_candidates', input);
    expect(work).toMatchObject({ status: 'completed', totalCredits: total });
    expect((await agent.call('fix_candidates', input)).workId).toBe(work.workId);
    expect(openai.bill).toHaveLength(6);

    const fixUris = work.jobs.map(({ image }) => image.uri);
    const decisions = [{ uri: fixUris[0], action: 'discard' }];
    await agent.call('review_candidates', { seriesId, decisions });
    expect((await quoteOf(pictures)).map(({ fixUri }) => fixUri)).toEqual(
      fixUris.with(0, undefined),
    );
  });

  test('is bought whole or not at all', async () => {
    const before = await agent.wallet();
    const twice = order({ pictures: [...pictures, pictures[0]] });
    expect((await agent.refusal('fix_candidates', twice)).message).toMatch(/3: is listed twice/);
    const stranger = { uri: pictures[0].uri, subject: shot('mara') };
    const mixed = order({ pictures: [...pictures, stranger] });
    expect((await agent.refusal('fix_candidates', mixed)).message).toMatch(/^pictures.3: This/);
    expect((await quoteOf(mixed.pictures)).map(({ obstacle }) => obstacle?.code)).toEqual([
      ...Array(3),
      'invalid_input',
    ]);
    const [{ priceCredits }] = await quoteOf(pictures);
    const poor = await app.admin.newKey(['read', 'generate'], agent.workspaceId, {
      budget: { period: 'day', limitCredits: priceCredits },
    });
    expect((await poor.refusal('fix_candidates', order())).status).toBe(402);
    expect([await agent.wallet(), openai.bill.length]).toEqual([before, 3]);
  });

  test('a fix that fails is named, until the next one', async () => {
    openai.faultFor = ({ prompt }) => (prompt.includes('Name: Theo') ? 'moderation' : undefined);
    const { jobs } = await agent.call('fix_candidates', order());
    const failed = async () => (await quoteOf(pictures)).map(({ failedJobId }) => failedJobId);
    expect(await failed()).toEqual([undefined, undefined, jobs[2].jobId]);
    openai.reset();
    await agent.call('fix_candidates', order({ pictures: pictures.slice(2) }));
    expect(await failed()).toEqual([undefined, undefined, undefined]);
  });

  test('two tabs that send it at once buy it once', async () => {
    openai.hold();
    const answers = await Promise.all(
      [0, 1].map(() => person.attempt('fix_candidates', order({ waitSeconds: 0 }))),
    );
    expect(answers.flatMap(({ error }) => error?.code ?? [])).toEqual(['plan_changed']);
    expect((await quoteOf(pictures)).every(({ openJobId }) => openJobId)).toBe(true);
    openai.release();
    const { workId } = answers.find(({ error }) => !error);
    await agent.call('get_work', { workId, waitSeconds: 30 });
    expect(openai.bill).toHaveLength(6);
  });
});

test('sketch redraws the people, and moves nothing', async () => {
  const sketch = { model: 'sketch' };
  const shownIn = async (uri) => {
    const response = await app.fetch((await listed(uri)).image.previewUrl);
    return readSubject(Buffer.from(await response.arrayBuffer()));
  };
  const dress = async (subject) => {
    const uri = await draw(subject, sketch);
    await keep(uri);
    return uri;
  };
  const gala = look('Mara', { outfit: 'Gala' });
  const [first, oldGala, theo] = [
    await dress(look('Mara')),
    await dress(gala),
    await dress(look('Theo')),
  ];
  const frame = await draw(shot('both'), sketch);
  await saveCharacter({ name: 'Mara', visualDescription: 'An old woman with white hair.' });
  const mara = await shownIn(await dress(look('Mara')));

  const before = await shownIn(first);
  expect(before.look).not.toEqual(mara.look);
  expect(await shownIn(await fix(look('Mara'), first, sketch))).toEqual({
    ...before,
    look: mara.look,
  });
  const newGala = await fix(gala, oldGala, sketch);
  const dressed = { ...(await shownIn(oldGala)).look, person: mara.look.person };
  expect((await shownIn(newGala)).look).toEqual(dressed);

  await keep(newGala);
  const job = await buy(shot('both'), { fix: frame, ...sketch });
  expect(job.references.flatMap(({ use }) => use ?? [])).toEqual([]);
  const expected = await shownIn(frame);
  const theoLook = (await shownIn(theo)).look;
  for (const actor of expected.shot.cast)
    if (JSON.stringify(actor.look) !== JSON.stringify(theoLook)) actor.look = dressed;
  expect(await shownIn(job.image.uri)).toEqual(expected);
});
