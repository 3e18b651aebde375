import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { sha256 } from '../doubles/pictures';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

const PRICE = 3;
let app, openai, agent, seriesId;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});
beforeEach(async () => {
  openai.reset();
  agent = await app.admin.newWorkspace(30);
  seriesId = await agent.newSeries({ visualStyle: 'Ink and wash' });
});

const draw = (input = {}) =>
  agent.call('create_character_reference', { seriesId, name: 'Mara', ...input });
const refusal = (input = {}) =>
  agent.refusal('create_character_reference', { seriesId, name: 'Mara', ...input });
const save = (fields) => agent.call('save_flow', { flowId: seriesId, ...fields });
const keep = ({ job }) =>
  agent.call('save_flow', JSON.parse(job.next.slice(job.next.indexOf('{'))));
const balance = () => agent.wallet();

describe('a purchase', () => {
  test("stores the provider's picture, charges once and leaves the flow alone", async () => {
    const result = await draw({ name: ' mara ' });

    expect(result).toMatchObject({
      name: 'Mara',
      outfit: 'everyday',
      referenceUri: result.job.image.uri,
    });
    expect(result.job).toMatchObject({
      status: 'succeeded',
      charged: true,
      replayed: false,
      priceCredits: PRICE,
    });
    expect(result.job.image.sha256).toBe(sha256(openai.bill[0].result));
    expect(await balance()).toEqual({ available: 27, held: 0, spent: 3 });
    expect(await agent.call('get_flow', { flowId: seriesId })).toMatchObject({
      version: 1,
      characters: [{ referenceImageUri: '' }],
    });
    expect(await app.transitionsOf(result.job.jobId)).toBe('T1 T2 T6 T12');
  });

  test("sends the description and the series' style to the default model", async () => {
    await draw();
    expect(openai.bill[0].prompt).toContain(MARA.visualDescription);
    expect(openai.bill[0].prompt).toContain('Ink and wash');
    expect(openai.bill[0].fields).toMatchObject({
      model: 'gpt-image-2.6-sunburst',
      quality: 'low',
      size: '1024x1024',
    });
  });

  test("records the provider's request id, usage and cost", async () => {
    const { job } = await draw();
    const attempt = await app.db.jobAttempt.findFirst({ where: { jobId: job.jobId } });
    expect(attempt).toMatchObject({
      providerRequestId: 'req_1',
      usage: { output_tokens: 824 },
      costIsEstimate: false,
    });
    expect(attempt.costUsd).toBeCloseTo(openai.bill[0].usd, 9);
  });

  test("prefers the call's model to the series', and the series' to the studio's", async () => {
    await save({ defaultModel: 'sketch' });
    expect((await draw()).job).toMatchObject({ model: 'sketch', priceCredits: 1 });
    expect((await draw({ model: 'gpt-image-2.6-flare' })).job.model).toBe('gpt-image-2.6-flare');
  });

  test('is kept by the arguments in job.next, also after a rename', async () => {
    const result = await draw();
    await save({ characters: [{ id: result.job.subject.id, name: 'Marah' }] });
    expect((await keep(result)).characters).toMatchObject([
      { ...MARA, name: 'Marah', referenceImageUri: result.referenceUri },
    ]);
  });
});

describe('outfits', () => {
  test('a spacesuit is drawn from the kept picture, and keeping it leaves that in place', async () => {
    const everyday = await draw();
    await keep(everyday);
    await save({ spacesuitDesign: 'Silver, with a gold visor' });

    const suit = await draw({ outfit: 'spacesuit' });

    const { uri, sha256: checksum } = everyday.job.image;
    expect(openai.bill[1].references.map(sha256)).toEqual([checksum]);
    expect(openai.bill[1].prompt).toContain('Silver, with a gold visor');
    expect(suit.job.references).toEqual([
      { label: 'Mara', role: 'identity', uri, sha256: checksum },
    ]);
    expect((await keep(suit)).characters).toMatchObject([
      {
        referenceImageUri: uri,
        outfits: [{ name: 'spacesuit', referenceImageUri: suit.referenceUri }],
      },
    ]);
  });

  test("a character's own outfit is drawn and kept under its name", async () => {
    await save({
      characters: [{ name: 'Mara', outfits: [{ name: 'Gala', description: 'A green gown' }] }],
    });
    const result = await draw({ outfit: 'gala' });
    expect(result.outfit).toBe('Gala');
    expect(openai.bill[0].prompt).toContain('A green gown');
    expect((await keep(result)).characters[0].outfits).toMatchObject([
      { name: 'Gala', referenceImageUri: result.referenceUri },
    ]);
  });

  test('source pictures go with every drawing', async () => {
    const source = await draw();
    await save({ characters: [{ name: 'Mara', sourceImageUris: [source.referenceUri] }] });
    await draw();
    expect(openai.bill[1].references.map(sha256)).toEqual([source.job.image.sha256]);
  });
});

describe('refusals are free', () => {
  test.each([
    ['an unknown name', { name: 'Nara' }, 'not_found', /"Mara", "Blank"/],
    ['no description', { name: 'Blank' }, 'invalid_input', /no visualDescription/],
    ['a spacesuit with no design', { outfit: 'spacesuit' }, 'invalid_input', /no spacesuitDesign/],
    [
      'an outfit with no description',
      { outfit: 'Bare' },
      'invalid_input',
      /"Bare" has no description/,
    ],
    ['an unknown outfit', { outfit: 'pyjamas' }, 'not_found', /"everyday", "spacesuit", "Bare"/],
    ['an unknown model', { model: 'nope' }, 'invalid_input', /no such picture model/],
    ['an unknown series', { seriesId: 'flow_0' }, 'not_found', /no series/],
    ['a misspelt argument', { outift: 'spacesuit' }, 'invalid_input', /outift/],
    ['a bad requestId', { requestId: 'Short' }, 'invalid_input', /requestId/],
  ])('%s', async (_what, input, code, message) => {
    await save({
      characters: [
        { name: 'Mara', outfits: [{ name: 'Bare' }] },
        { name: 'Blank', visualDescription: ' ' },
      ],
    });
    expect(await refusal(input)).toMatchObject({
      code,
      charged: false,
      message: expect.stringMatching(message),
    });
    expect(openai.received).toEqual([]);
    expect(await balance()).toEqual({ available: 30, held: 0, spent: 0 });
  });

  test('too few credits answer 402, and the same requestId works after a top-up', async () => {
    agent = await app.admin.newWorkspace(PRICE - 1);
    seriesId = await agent.newSeries();

    expect(await refusal({ requestId: 'first-try' })).toMatchObject({
      code: 'insufficient_credits',
      status: 402,
      needed: 3,
      available: 2,
      topUpUrl: expect.stringContaining(`${app.url}/credits?workspaceId=ws_`),
    });
    expect(openai.received).toEqual([]);

    await agent.grant(1);
    expect((await draw({ requestId: 'first-try' })).job).toMatchObject({
      status: 'succeeded',
      replayed: false,
    });
  });
});

describe('repeats', () => {
  test('the same requestId returns the same picture, even when the character has gone', async () => {
    const first = await draw({ requestId: 'only-once' });
    await save({ remove: [first.job.subject.id] });

    const again = await draw({ requestId: 'only-once', outfit: 'everyday', waitSeconds: 3 });

    expect(again).toMatchObject({
      referenceUri: first.referenceUri,
      job: { jobId: first.job.jobId, replayed: true },
    });
    expect(openai.received).toHaveLength(1);
    expect((await balance()).spent).toBe(PRICE);
  });

  test('twenty at once under one requestId buy one picture', async () => {
    const results = await Promise.all(
      Array.from({ length: 20 }, () => draw({ requestId: 'all-at-once' })),
    );
    expect(new Set(results.map(({ referenceUri }) => referenceUri)).size).toBe(1);
    expect(results.filter(({ job }) => !job.replayed)).toHaveLength(1);
    expect(openai.received).toHaveLength(1);
  });

  test('the same requestId with other input is a conflict', async () => {
    await draw({ requestId: 'only-once' });
    expect(await refusal({ requestId: 'only-once', model: 'sketch' })).toMatchObject({
      code: 'request_conflict',
      status: 409,
    });
  });

  test('without a requestId, an identical call joins the open one and no finished one', async () => {
    const release = openai.hold();
    const first = await draw({ waitSeconds: 0 });
    const joined = await draw({ waitSeconds: 0 });
    expect(joined.job).toMatchObject({
      jobId: first.job.jobId,
      replayed: true,
      next: expect.stringContaining('new requestId'),
    });

    release();
    await draw({ requestId: first.requestId });
    expect((await draw()).job.jobId).not.toBe(first.job.jobId);
    expect(openai.received).toHaveLength(2);
  });

  test('a call does not join that of another key, or one drawn from an older description', async () => {
    openai.hold();
    const other = await app.admin.newKey(['generate'], agent.workspaceId);
    const results = [
      await draw({ waitSeconds: 0 }),
      await other.call('create_character_reference', { seriesId, name: 'Mara', waitSeconds: 0 }),
    ];
    await save({ characters: [{ name: 'Mara', visualDescription: 'Taller now' }] });
    results.push(await draw({ waitSeconds: 0 }));

    expect(new Set(results.map(({ job }) => job.jobId)).size).toBe(3);
    openai.release();
    await expect.poll(balance).toEqual({ available: 21, held: 0, spent: 9 });
  });
});

describe('when the wait ends first', () => {
  test('the result names the requestId, and get_job_status brings the picture for free', async () => {
    const release = openai.hold();
    const open = await draw({ waitSeconds: 0.1 });
    expect(open).not.toHaveProperty('referenceUri');
    expect(open.job.next).toMatch(
      new RegExp(`Do not start again.*get_job_status.*${open.requestId}`),
    );
    expect(await balance()).toEqual({ available: 27, held: 3, spent: 0 });

    release();
    const done = await agent.call('get_job_status', {
      kind: 'character_reference',
      requestId: open.requestId,
      waitSeconds: 60,
    });
    expect(done).toMatchObject({
      name: 'Mara',
      referenceUri: expect.stringMatching(/^asset:\/\/img_/),
    });
    expect(await balance()).toEqual({ available: 27, held: 0, spent: 3 });
  });

  test('get_job_status says that an unknown requestId bought nothing', async () => {
    const error = await agent.refusal('get_job_status', {
      kind: 'character_reference',
      requestId: 'never-sent',
    });
    expect(error).toMatchObject({
      code: 'not_found',
      next: expect.stringContaining('same requestId'),
    });
  });
});

describe('list_candidates', () => {
  const list = (input = {}) => agent.call('list_candidates', { seriesId, ...input });

  test('numbers each subject by itself, marks the kept one and follows a rename', async () => {
    await save({ spacesuitDesign: 'Silver' });
    const [first] = [await draw(), await draw(), await draw({ outfit: 'spacesuit' })];
    await keep(first);
    await save({ characters: [{ id: first.job.subject.id, name: 'Marah' }] });

    const { candidates } = await list({ name: 'marah' });
    expect(
      candidates.map(({ subject, number, kept }) => [subject.name, subject.outfit, number, kept]),
    ).toEqual([
      ['Marah', 'spacesuit', 1, false],
      ['Marah', 'everyday', 2, false],
      ['Marah', 'everyday', 1, true],
    ]);
    expect(
      (await list({ subject: { kind: 'character', name: 'Marah', outfit: 'spacesuit' } }))
        .candidates,
    ).toHaveLength(1);
    expect((await list({ workId: first.job.workId })).candidates).toMatchObject([
      { number: 1, jobId: first.job.jobId },
    ]);
  });

  test('pages through candidates drawn at once, each once', async () => {
    await Promise.all([1, 2, 3, 4, 5].map((n) => draw({ requestId: `candidate-${n}` })));
    const first = await list({ limit: 3 });
    const second = await list({ limit: 3, cursor: first.nextCursor });
    expect([...first.candidates, ...second.candidates].map(({ number }) => number).sort()).toEqual([
      1, 2, 3, 4, 5,
    ]);
    expect(second).not.toHaveProperty('nextCursor');
  });

  test('shows open and failed jobs, so that a reloaded page loses no tile', async () => {
    openai.failNext('bad_request');
    await refusal();
    openai.hold();
    await draw({ waitSeconds: 0 });
    const statuses = async () =>
      (await list({ subject: { kind: 'character', name: 'Mara', outfit: 'everyday' } })).jobs.map(
        ({ status }) => status,
      );
    await expect.poll(statuses).toEqual(['submitting', 'failed']);
    openai.release();
    // The later picture settles the failure.
    await expect.poll(statuses).toEqual([]);
  });
});
