import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { afterAll, afterEach, beforeAll, expect, inject, test } from 'vitest';
import { generateButton } from '../e2e/browser/browser';
import { startServer } from '../e2e/server';
import { ADMIN } from '../support/api';
import { inTurns, megabytesOf, millisecondsOf, report, reportRatio } from './measure';
import { withPage } from './page';

const MODEL = 'gpt-image-2.6-flare';
let provider, providerUrl, server;

async function post(url: string, input: object, headers = {}) {
  const { statusCode, body } = await request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      authorization: `Bearer ${ADMIN.key}`,
      ...headers,
    },
    body: JSON.stringify(input),
  });
  const text = await body.text();
  if (statusCode !== 200) throw new Error(text);
  return text;
}

const atOnce = (count, work) => Promise.all(Array.from({ length: count }, work));

/** What a caller must do to have the picture in memory, with no studio between. */
async function direct() {
  const { data } = JSON.parse(
    await post(`${providerUrl}/images/generations`, { prompt: 'A lighthouse' }),
  );
  Buffer.from(data[0].b64_json, 'base64');
}

async function throughStudio() {
  const input = { prompt: 'A lighthouse', model: MODEL, requestId: randomUUID() };
  const job = JSON.parse(await post(`${server.url}/api/v1/generate_image`, input));
  expect(job).toMatchObject({ status: 'succeeded', charged: true });
}

beforeAll(async () => {
  provider = fork(join(import.meta.dirname, 'provider.js'), { execArgv: [] });
  const [{ url, pngBytes }] = await once(provider, 'message');
  providerUrl = url;
  const env = { OPENAI_API_KEY: 'bench', OPENAI_BASE_URL: url, FLOW_STUDIO_CONCURRENCY: '200' };
  const first = await startServer({ env });
  await first.admin.call('grant_credits', {
    credits: 1e6,
    reason: 'Benchmark',
    requestId: randomUUID(),
  });
  await first.kill('SIGTERM');
  const startMs = await millisecondsOf(
    async () => (server = await startServer({ env, storage: first.storage })),
  );
  await sleep(15_000);
  report('The picture', `${(pngBytes / 1e6).toFixed(2)} MB`);
  report('Start', `${(startMs / 1000).toFixed(1)} s`);
  const idle = megabytesOf(server.pid, 'VmRSS');
  report('Idle memory', `${idle} MB, target 300 MB`, idle <= 300);
});
afterEach(async () =>
  expect(await server.admin.call('audit_ledger')).toMatchObject({ violations: [] }),
);
afterAll(async () => {
  provider.kill();
  await server.stop();
});

// A process takes some hundred jobs to compile its code fully.
test.each([
  { what: 'One image, just after the start', count: 1, rounds: 11, target: 1.12 },
  { what: '200 at once', count: 200, rounds: 5, target: 2 },
  { what: '20 at once', count: 20, rounds: 15, target: 1.4 },
  { what: 'One image', count: 1, rounds: 21, target: 1.12 },
])('$what', async ({ what, count, rounds, target }) => {
  const timed = (work) => () => millisecondsOf(() => atOnce(count, work));
  reportRatio(what, await inTurns(rounds, timed(throughStudio), timed(direct)), target);
  const peak = megabytesOf(server.pid, 'VmHWM');
  if (count === 200) report('Peak memory', `${peak} MB, target 900 MB`, peak < 900);
});

test('a batch', async () => {
  const tasks = Array.from({ length: 20 }, (_, index) => ({
    task_id: `t${index}`,
    prompt: 'A lighthouse',
    model: MODEL,
  }));
  async function batch() {
    const input = { checkpointer: 'bench', thread_id: randomUUID(), tasks };
    expect(JSON.parse(await post(`${server.url}/api/v1/run_image_batch`, input)).status).toBe(
      'completed',
    );
  }
  async function fourRounds() {
    for (let round = 0; round < 4; round++) await atOnce(5, direct);
  }
  const figures = await inTurns(
    5,
    () => millisecondsOf(batch),
    () => millisecondsOf(fourRounds),
  );
  reportRatio('A batch of 20, five at a time', figures, 1.15);
});

/** In the page: from the click until the new candidate's picture has loaded and a frame is drawn. */
function clickToPicture(button: HTMLElement) {
  const startedAt = performance.now();
  const shown = new Set([...document.querySelectorAll('[data-uri] img')].map(({ src }) => src));
  return new Promise<number>((resolve) => {
    function onLoad({ target }) {
      if (!target.matches('[data-uri] img') || shown.has(target.src)) return;
      document.removeEventListener('load', onLoad, true);
      requestAnimationFrame(() => resolve(performance.now() - startedAt));
    }
    document.addEventListener('load', onLoad, true);
    button.click();
  });
}

test.skipIf(!inject('chromiumPath'))('a click', async () => {
  const flowId = await server.admin.newSeries({ defaultModel: MODEL });
  const { characters } = await server.admin.call('get_flow', { flowId });
  await withPage(`${server.url}/series/${flowId}/cast/${characters[0].id}`, async (page) => {
    const click = () => generateButton(page).evaluate(clickToPicture);
    await generateButton(page).waitFor();
    reportRatio(
      'Click to visible picture',
      await inTurns(11, click, () => millisecondsOf(direct)),
      1.4,
    );
  });
});

test('get_flow over MCP', async () => {
  const { flowId } = await server.admin.call('add_sample_series');
  const message = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'get_flow', arguments: { flowId } },
  };
  const headers = {
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2025-11-25',
  };
  const getFlow = () => post(`${server.url}/api/mcp`, message, headers);
  const empty = async () => (await request(`${server.url}/api/health/live`)).body.dump();
  expect(await getFlow()).toContain('The Last Post to Ceres');

  const perSecond = (work) => async () => {
    const endAt = performance.now() + 2000;
    let calls = 0;
    await atOnce(16, async () => {
      for (; performance.now() < endAt; calls++) await work();
    });
    return calls / 2;
  };
  const { ratio, ours, base } = await inTurns(5, perSecond(getFlow), perSecond(empty));
  report(
    'get_flow over MCP',
    `${ratio.toFixed(2)}x (${ours} against ${base} a second), target 0.35x`,
    ratio >= 0.35,
  );
});
