import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { pictureIn } from '@/lib/providers/gemini/parts';
import { sendJson } from '../doubles/double';
import { OPENAI_KEY, startOpenAiDouble } from '../doubles/openai';
import { PROVIDERS } from '../doubles/providers';
import { adapterOf, draw, drawRequest, keysOf, started } from './support';

/** Its length leaves its base64 without padding, so that nothing marks the end. */
const SMALL = randomBytes(300);
const LARGE = randomBytes(6 * 2 ** 20);
const dataUrl = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;

/** What the studio makes of a relay's answer. The relay serves `file` at any other address. */
async function drawFrom(name, bodyOf, { status = 200, file = SMALL } = {}) {
  const { provider, model, start } = PROVIDERS.find((entry) => entry.provider === name);
  const double = await started(start);
  double.intercept = ({ method }, response) =>
    method === 'POST' ? sendJson(response, status, bodyOf(double)) : response.end(file);
  return draw(adapterOf(provider, double.env), drawRequest(model));
}

const parts = (...list) => ({ candidates: [{ content: { parts: list }, finishReason: 'STOP' }] });

describe.each([
  ['small', SMALL],
  ['large', LARGE],
])('a %s picture is stored', (_size, bytes) => {
  const url = dataUrl(bytes);
  const wrapped = url.replace(/.{76}/g, '$&\n');

  test.each([
    ['a Markdown image', 'gemini', () => parts({ text: `Here:\n![image](${url})\nEnjoy!` })],
    ['a Markdown image in lines', 'gemini', () => parts({ text: `![](${wrapped} "Title")` })],
    ['a bare data URL', 'gemini', () => parts({ text: `${url}\nEnjoy` })],
    [
      'text in two parts',
      'gemini',
      () => parts({ text: url.slice(0, 99) }, { text: url.slice(99) }),
    ],
    ['a Markdown link', 'gemini', (relay) => parts({ text: `![a cat](${relay.url}/1.png "Cat")` })],
    ["a file's link", 'gemini', (relay) => parts({ fileData: { fileUri: `${relay.url}/1.png` } })],
    ['a data URL as inline data', 'gemini', () => parts({ inlineData: { data: url } })],
    ['a data URL as b64_json', 'openai', () => ({ data: [{ b64_json: url }] })],
    ['a link as b64_json', 'openai', (relay) => ({ data: [{ b64_json: `${relay.url}/1.png` }] })],
    ['a data URL as url', 'openai', () => ({ id: 'task_1', data: [{ b64_json: '', url }] })],
  ])('from %s at %s', async (_form, provider, bodyOf) => {
    const result = await drawFrom(provider, bodyOf, { file: bytes });
    expect(result.kind).toBe('completed');
    expect(result.bytes.equals(bytes)).toBe(true);
  });
});

test('a draft or a plain link in the text is no picture', async () => {
  const body = ({ url }) =>
    parts({ text: dataUrl(SMALL), thought: true }, { text: `See [the rules](${url}/rules).` });
  expect(await drawFrom('gemini', body)).toMatchObject({ code: 'no_image' });
});

test('a link is taken from the text only at a relay, since a model can make one up', () => {
  const text = [{ text: '![](https://files.provider.test/1.png)' }];
  expect(pictureIn(text, { isRelay: false })).toBeUndefined();
  expect(pictureIn(text, { isRelay: true }).kind).toBe('accepted');
});

describe.each(['openai', 'gemini'])('a 200 from %s', (provider) => {
  test.each([
    [(text) => ({ error: { message: text, code: 'upstream' } })],
    [(text) => ({ error: text, task_id: 'task_1' })],
    [(text) => ({ code: 500, msg: text, data: null })],
    [(text) => ({ success: false, message: text, data: {} })],
  ])('with an error shows its message, without the key (%#)', async (bodyOf) => {
    expect(
      await drawFrom(provider, (relay) => bodyOf(`No channel for ${keysOf(relay)}`)),
    ).toMatchObject({
      kind: 'rejected',
      reason: 'The provider answered without a picture: No channel for [key]',
      mayBeBilled: true,
    });
  });

  test('with an error about credit is a want of credit', async () => {
    const error = { message: 'Your prepayment credits are depleted.' };
    expect((await drawFrom(provider, () => ({ error }))).code).toBe('provider_no_credit');
  });

  test.each([
    { task_id: '4711' },
    { id: '4711', status: 'queued', error: null },
    { taskId: 4711, data: [] },
    { code: 200, msg: 'success', data: { taskId: '4711' } },
    { id: 'reply_1', data: [{ status: 'submitted', task_id: '4711' }] },
    { output: { task_id: '4711', task_status: 'PENDING' } },
  ])('with only a task, as in %j, is in doubt and names it', async (body) => {
    expect(await drawFrom(provider, () => body)).toMatchObject({
      kind: 'unknown',
      reason: expect.stringContaining('the task 4711'),
      providerRequestId: '4711',
    });
  });
});

test.each(['fal', 'comfyui'])(
  'a 200 from %s with an error is in doubt, and shows it',
  async (provider) => {
    const body = () => ({ error: { message: 'No channel.' } });
    expect(await drawFrom(provider, body)).toMatchObject({
      kind: 'unknown',
      reason: expect.stringContaining('No channel.'),
    });
  },
);

/** The shapes are those that LiteLLM 1.82.6 and 1.108.22 gave before a double of OpenAI. */
describe('behind LiteLLM', () => {
  const passedOn = (status, name, message) => [
    status,
    {
      message: `litellm.${name}: OpenAIException - ${message}. Received Model Group=flare`,
      type: status === 429 ? 'throttling_error' : null,
      param: null,
      code: String(status),
    },
  ];
  const limited = (message) => passedOn(429, 'RateLimitError', message);
  const bad = (message) => passedOn(400, 'BadRequestError', message);
  const inner = (code) => JSON.stringify({ error: { message: 'No.', code } });
  const moderated = { code: 'moderation_blocked', mayBeBilled: true };
  const noCredit = { code: 'provider_no_credit', mayBeBilled: false };
  const quota = 'You exceeded your current quota, please check your plan and billing details.';
  const google = JSON.stringify({
    message: `${quota} Please retry in 7s.`,
    status: 'RESOURCE_EXHAUSTED',
  });

  test.each([
    ['moderation', bad('Your request was rejected by the safety system.'), moderated],
    ["an edit's moderation", bad(inner('moderation_blocked')), moderated],
    [
      'a code that is kept aside',
      [400, { ...bad('No.')[1], provider_specific_fields: { code: 'moderation_blocked' } }],
      moderated,
    ],
    ['a quota', limited(quota), noCredit],
    ['no credit', limited('You have no credits remaining.'), noCredit],
    ["an edit's spend limit", limited(inner('project_spend_limit_exceeded')), noCredit],
    ['a billing limit', bad('Billing hard limit has been reached.'), noCredit],
    ["LiteLLM's own budget", [400, { message: 'Budget has been exceeded!' }], noCredit],
    [
      'a rate limit',
      limited('Rate limit reached. Please try again in 12s.'),
      { cause: 'rate_limit', retryAfterMs: 12_000 },
    ],
    ["Google's rate limit", limited(google), { cause: 'rate_limit', retryAfterMs: 7000 }],
    [
      'a cool-down',
      [429, { message: 'No deployments available for selected model, Try again in 5 seconds.' }],
      { cause: 'rate_limit', retryAfterMs: 5000 },
    ],
    [
      'a request that no wait makes fit',
      limited('Request too large for gpt-image on input-images per min: Limit 5, Requested 8.'),
      { code: 'provider_rejected', mayBeBilled: false },
    ],
    [
      'a wrong key',
      [400, { message: 'No connected db.', type: 'no_db_connection' }],
      { code: 'provider_bad_key' },
    ],
    ['a bad size', bad('Invalid value for size.'), { code: 'provider_rejected' }],
    // It says the same whether its request was dropped or never left.
    ['a lost reply', passedOn(500, 'APIConnectionError', 'Connection error.'), { kind: 'unknown' }],
  ])('knows %s', async (_what, [status, error], outcome) => {
    expect(await drawFrom('openai', () => ({ error }), { status })).toMatchObject(outcome);
  });

  test('asks it not to retry', async () => {
    const double = await started(startOpenAiDouble);
    await adapterOf('openai', double.env).submit(drawRequest('gpt-image-2.6-flare'));
    expect(double.requests[0].headers).toMatchObject({
      authorization: `Bearer ${OPENAI_KEY}`,
      'x-litellm-num-retries': '0',
    });
  });
});
