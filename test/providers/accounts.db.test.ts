import { randomUUID } from 'node:crypto';
import { inspect } from 'node:util';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { leaseDueJobs } from '@/lib/jobs/run/leases';
import { OPENAI_KEY, startOpenAiDouble } from '../doubles/openai';
import { PROVIDERS } from '../doubles/providers';
import { onPostgres } from '../support/storage';
import { startStudio } from '../support/studio';

const GEMINI_MODEL = 'gemini-nano-banana-3';
const doubles = {};
let app, agent, inSettings;

beforeAll(async () => {
  for (const { provider, start } of PROVIDERS) doubles[provider] = await start();
  inSettings = await startOpenAiDouble();
  app = await startStudio(inSettings.env);
});
afterAll(async () => {
  await Promise.all([inSettings, ...Object.values(doubles)].map((double) => double.stop()));
  await app.stop();
});
beforeEach(async () => {
  for (const double of [inSettings, ...Object.values(doubles)]) double.reset();
  await app.db.providerAccount.deleteMany();
  await app.db.providerPause.deleteMany();
  agent = await app.admin.newWorkspace();
});
afterEach(() => vi.restoreAllMocks());

function accountAt(provider) {
  const setting = (ending) =>
    Object.entries(doubles[provider].env).find(([name]) => name.endsWith(ending))?.[1];
  return { provider, key: setting('_KEY'), baseUrl: setting('_URL') };
}
const save = (provider, fields = {}) =>
  app.admin.call('save_provider_account', { ...accountAt(provider), ...fields });
const check = (provider) => app.admin.call('test_provider', { provider });
const listed = async (name) =>
  (await app.admin.call('list_providers')).providers.find(({ provider }) => provider === name);
const order = (model, client = agent) =>
  client.call('generate_image', { prompt: 'A', model, requestId: randomUUID(), waitSeconds: 0 });
const reaches = (job, status) => expect.poll(() => app.statusOf(job.jobId)).toBe(status);

describe.each(PROVIDERS)('an account at $provider', ({ provider, model }) => {
  test('is tested for free, and then buys without a restart', async () => {
    await save(provider);
    expect(await check(provider)).toEqual({ ok: true });
    expect(doubles[provider].requests).toMatchObject([{ method: 'GET' }]);
    expect(doubles[provider].bill).toEqual([]);
    expect(await agent.wallet()).toEqual({ available: 100, held: 0, spent: 0 });

    await reaches(await order(model), 'succeeded');
    expect(doubles[provider].bill).toHaveLength(1);
  });

  test('fails its test with a wrong key or at a wrong address', async () => {
    const { key, baseUrl } = accountAt(provider);
    if (key) {
      await save(provider, { key: 'wrong' });
      expect(await check(provider)).toEqual({
        ok: false,
        problem: "The provider did not accept the studio's key.",
      });
    }
    await save(provider, { baseUrl: `${baseUrl}/wrong` });
    expect((await check(provider)).problem).toContain('Check the address');
  });
});

describe('a stored account', () => {
  test('keeps the outcome of its last test, until the key changes', async () => {
    await save('gemini', { key: 'mistyped' });
    await check('gemini');
    expect((await listed('gemini')).lastTest.problem).toContain('did not accept');
    await save('gemini');
    expect(await listed('gemini')).not.toHaveProperty('lastTest');
    await check('gemini');
    expect((await listed('gemini')).lastTest).toEqual({ at: expect.any(String) });
  });

  test('keeps its key out of the database, the log and every answer', async () => {
    const logged = ['log', 'warn', 'error'].map((level) => vi.spyOn(console, level));
    const answers = [await save('openai'), await check('openai')];
    // The double repeats the key in this refusal, as OpenAI does in part.
    doubles.openai.failNext('bad_key');
    const job = await order('gpt-image-2.6-flare');
    await reaches(job, 'failed');
    answers.push(
      await app.admin.refusal('save_provider_account', { provider: 'fal', key: `${OPENAI_KEY} é` }),
      await agent.call('inspect_generation_job', { job_id: job.jobId }),
    );
    for (const name of ['list_providers', 'list_catalog', 'list_models', 'list_activity'])
      answers.push(await app.admin.call(name));
    const tables = await app.db
      .$queryRaw`SELECT query_to_xml(format('TABLE %I', tablename), true, false, '')::text AS rows FROM pg_tables WHERE schemaname = 'public'`;
    const everything = inspect([answers, tables, logged.map((spy) => spy.mock.calls)], {
      depth: null,
      maxStringLength: null,
      maxArrayLength: null,
    });
    expect(everything).toContain('<encryptedKey>');
    expect(everything).not.toContain(OPENAI_KEY.slice(-16));
  });

  test('replaces the settings as a whole, which apply again once it is removed', async () => {
    await save('openai');
    await save('openai', { key: undefined });
    await check('openai');
    expect(doubles.openai.requests.map(({ headers }) => headers.authorization)).toEqual([
      undefined,
    ]);
    expect(await listed('openai')).toMatchObject({ source: 'studio', hasKey: false });

    await app.admin.call('remove_provider_account', { provider: 'openai' });
    expect(await check('openai')).toEqual({ ok: true });
    expect(inSettings.requests).toHaveLength(1);
    expect(await listed('openai')).toMatchObject({ source: 'settings', hasKey: true });
  });

  test.each([
    ['provider', { provider: 'sketch' }],
    ['key', { provider: 'gemini' }],
    ['baseUrl', { provider: 'comfyui', key: 'partner-key' }],
    ['baseUrl', { provider: 'comfyui' }],
    ['baseUrl', { provider: 'comfyui', baseUrl: 'comfyui.test:8188' }],
    ['baseUrl', { provider: 'comfyui', baseUrl: 'http://name:password@comfyui.test' }],
  ])('is refused for its %s in %j', async (path, input) => {
    expect(await app.admin.refusal('save_provider_account', input)).toMatchObject({
      fields: [{ path }],
    });
  });

  test('holds at once in a second process, whose sweep leaves its jobs alone', async (context) => {
    if (!onPostgres()) context.skip();
    const second = await startStudio({}, { storage: app.storage, dispatch: false });
    context.onTestFinished(second.close);
    await save('gemini');
    await app.admin.call('pause_provider', { provider: 'gemini' });
    const job = await order(GEMINI_MODEL);
    expect(await leaseDueJobs(second.studio, [])).toEqual([]);
    expect(await second.admin.call('test_provider', { provider: 'gemini' })).toEqual({ ok: true });

    await app.admin.call('remove_provider_account', { provider: 'gemini' });
    await expect(order(GEMINI_MODEL, second.clientFor(agent.key))).rejects.toThrow('not set up');
    await reaches(job, 'failed');
  });
});

describe('a pause', () => {
  test('by hand lets nothing through, even with a new key, until it is ended', async () => {
    await save('gemini');
    await app.admin.call('pause_provider', { provider: 'gemini', reason: 'Month end' });
    const job = await order(GEMINI_MODEL);
    expect(job.next).toMatch(/until an administrator resumes it\. .*Month end/);
    await save('gemini');
    await app.db.providerPause.updateMany({ data: { retryAt: new Date(0) } });
    // Jobs are claimed in order, so the later one shows that the first was passed over.
    await reaches(await order('sketch'), 'succeeded');
    expect(await app.statusOf(job.jobId)).toBe('queued');

    await app.admin.call('resume_provider', { provider: 'gemini' });
    await reaches(job, 'succeeded');
  });

  test('by hand outlasts the failure of a job that was already sent', async () => {
    await save('gemini');
    const release = doubles.gemini.holdReplies();
    doubles.gemini.failNext('no_credit');
    const job = await order(GEMINI_MODEL);
    await reaches(job, 'submitting');
    await app.admin.call('pause_provider', { provider: 'gemini' });
    release();
    await reaches(job, 'failed');
    expect((await listed('gemini')).pause).toEqual({
      provider: 'gemini',
      manual: true,
      reason: 'An administrator paused it.',
    });
  });

  test('over a bad key is shown with its reason, and ended by a new key', async () => {
    await save('gemini', { key: 'wrong' });
    await reaches(await order(GEMINI_MODEL), 'failed');
    expect((await listed('gemini')).pause).toMatchObject({
      manual: false,
      reason: expect.stringContaining('key'),
    });
    const waiting = await order(GEMINI_MODEL);
    await save('gemini');
    expect((await listed('gemini')).pause).toBeUndefined();
    await reaches(waiting, 'succeeded');
  });
});

test('with another secret the studio starts, and asks for the key again', async () => {
  await save('openai');
  await app.close();
  const env = { ...inSettings.env, AUTH_SECRET: 'another secret, of sufficient length' };
  app = await startStudio(env, { storage: app.storage });
  expect(await listed('openai')).toMatchObject({ source: 'studio', keyUnreadable: true });
  expect((await check('openai')).ok).toBe(false);
  expect([...inSettings.requests, ...doubles.openai.requests]).toEqual([]);

  await save('openai');
  expect(await check('openai')).toEqual({ ok: true });
});
