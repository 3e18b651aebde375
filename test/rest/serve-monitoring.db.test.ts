import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { logError } from '@/lib/platform/log';
import { OPENAI_KEY, startOpenAiDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';

const METRICS_KEY = 'm'.repeat(32);
const PROMPT = 'A confidential lighthouse';
const purchase = { prompt: PROMPT, model: 'gpt-image-2.6-sunburst' };
let openai, app, agent;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio({
    ...openai.env,
    FLOW_STUDIO_LOG_LEVEL: 'debug',
    FLOW_STUDIO_METRICS_KEY: METRICS_KEY,
  });
  agent = await app.admin.newWorkspace();
});
afterAll(async () => {
  await app.stop();
  await openai.stop();
});

test('the log leads from a reply to its call and its job, and holds no key or prompt', async () => {
  const written = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => written.mockRestore());
  const lines = () => written.mock.calls.map(([line]) => JSON.parse(line));

  const response = await agent.respond('generate_image', purchase);
  const { jobId, workId, requestId } = await response.json();
  const callId = response.headers.get('x-request-id');
  await expect
    .poll(lines)
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ msg: 'call', outcome: 'ok', callId, requestId, workId, jobId }),
        expect.objectContaining({ msg: 'job', status: 'succeeded', workId, jobId }),
      ]),
    );

  // Errors that quote what they were given.
  const faults = [
    app.db.job.create({ data: { order: { prompt: PROMPT } } }),
    app.db.$executeRaw`INSERT INTO "ProviderLimit" VALUES (${PROMPT}, 0)`,
    Promise.reject(Object.assign(new Error(`Bad key ${agent.key}`), { body: PROMPT })),
    Promise.reject(new Error(`No answer from https://user:${OPENAI_KEY}@example.com/`)),
  ];
  await Promise.all(faults.map((fault) => fault.catch((error) => logError('A fault', error))));
  const errors = lines().filter(({ level }) => level === 'error');
  expect(errors).toHaveLength(faults.length);
  expect(JSON.stringify(errors)).toContain('ProviderLimit_positive');
  for (const secret of [PROMPT, agent.key, OPENAI_KEY])
    expect(JSON.stringify(lines())).not.toContain(secret);
});

test("metrics are for the metrics key, which opens nothing else, or an administrator's", async () => {
  const scrape = (key) =>
    app.fetch(`${app.url}/api/metrics`, { headers: { authorization: `Bearer ${key}` } });
  await agent.call('generate_image', { prompt: PROMPT, model: 'sketch' });
  await app.admin.call('pause_provider', { provider: 'openai' });
  await agent.call('generate_image', { ...purchase, waitSeconds: 0 });
  await agent.refusal('get_flow', { flowId: 'flow_none' });

  const answers = await Promise.all(['', 'wrong', agent.key, app.admin.key].map(scrape));
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 403, 200]);
  expect((await app.clientFor(METRICS_KEY).refusal('get_balance')).status).toBe(401);
  expect((await (await scrape(METRICS_KEY)).text()).split('\n')).toEqual(
    expect.arrayContaining([
      'flow_studio_open_jobs{provider="openai",status="queued"} 1',
      'flow_studio_ended_jobs{provider="sketch",status="succeeded"} 1',
      'flow_studio_provider_paused{provider="openai"} 1',
      'flow_studio_provider_paused{provider="sketch"} 0',
      'flow_studio_calls_total{operation="get_flow",outcome="not_found"} 1',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
});
