import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { seedOf } from '@/lib/providers/drawing-parameters';
import { StartupError } from '@/lib/rules/errors';
import { CHECKPOINTS, startComfyUiDouble } from '../doubles/comfyui';
import { sendJson } from '../doubles/double';
import { inkDrawing } from '../doubles/pictures';
import { adapterOf, draw, drawRequest, follow, referencePictures, shippedModel } from './support';

const folder = mkdtempSync(join(tmpdir(), 'graphs-'));
let double, adapter;

beforeAll(async () => {
  double = await startComfyUiDouble();
  adapter = adapterOf('comfyui', double.env);
});
afterAll(async () => {
  await double.stop();
  rmSync(folder, { recursive: true });
});
beforeEach(() => double.reset());

function failRoute(path, status) {
  double.intercept = (request, response) =>
    request.url.startsWith(path) ? response.writeHead(status).end() : undefined;
}

describe('the default graph', () => {
  const named = (providerModel) =>
    drawRequest('comfyui', { model: { ...shippedModel('comfyui'), providerModel } });

  test('uses an installed SDXL checkpoint, unless the model names one', async () => {
    await draw(adapter, named('auto'));
    await draw(adapter, named(CHECKPOINTS[0]));
    expect(double.bill.map(({ fields }) => fields.graph[1].inputs.ckpt_name)).toEqual([
      'inkwash_xl.safetensors',
      CHECKPOINTS[0],
    ]);
  });

  test("tries SDXL's usual name where checkpoints are not listed, and quotes what is missing", async () => {
    failRoute('/object_info', 404);
    expect(await draw(adapter, named('auto'))).toMatchObject({
      mayBeBilled: false,
      reason: expect.stringContaining('Value not in list (ckpt_name: sd_xl_base_1.0.safetensors)'),
    });
  });

  test('does not guess a checkpoint while ComfyUI is in trouble', async () => {
    failRoute('/object_info', 502);
    expect(await draw(adapter, named('auto'))).toMatchObject({ kind: 'refused', cause: 'busy' });
  });

  test.each([
    [500, { kind: 'refused', cause: 'busy' }],
    [429, { kind: 'refused', cause: 'rate_limit' }],
    [401, { code: 'provider_bad_key' }],
    [413, { code: 'provider_rejected', mayBeBilled: false }],
  ])('is not queued when the upload of its reference gets a %i', async (status, outcome) => {
    failRoute('/upload', status);
    const references = await referencePictures(1);
    expect(await draw(adapter, drawRequest('comfyui', { references }))).toMatchObject(outcome);
    expect(double.received).toEqual([]);
  });
});

describe('a password in the address', () => {
  const password = 'p@ss:wörd 100%';
  const authorization = `Basic ${Buffer.from(`studio:${password}`).toString('base64')}`;
  const guarded = () =>
    adapterOf('comfyui', { COMFYUI_URL: double.url.replace('//', '//studio:p%40ss:wörd%20100%@') });

  test('goes with every request, and into nothing that is stored', async () => {
    const [own, seen] = [guarded(), []];
    const outcome = await own.submit(
      drawRequest('comfyui', { references: await referencePictures(1) }),
    );
    expect((await follow(own, outcome, seen)).kind).toBe('completed');
    await own.cancel(outcome.handle);
    await own.check();
    expect(new Set(double.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([authorization]),
    );
    expect(JSON.stringify(seen)).not.toContain('studio:');
  });

  test('is not quoted from an error', async () => {
    const error = `Refused ${authorization} (${password})`;
    double.intercept = (_request, response) => sendJson(response, 403, { error });
    expect((await guarded().submit(drawRequest('comfyui'))).reason).toContain(
      'Refused Basic [key] ([key])',
    );
  });

  test('is sent for a link that was stored with it', async () => {
    const { handle } = await guarded().poll(
      (await guarded().submit(drawRequest('comfyui'))).handle,
    );
    const resultUrl = handle.resultUrl.replace('//', '//studio:earlier@');
    expect((await guarded().poll({ ...handle, resultUrl })).kind).toBe('completed');
    expect(double.requests.at(-1).headers.authorization).toBe(authorization);
  });
});

describe('partner nodes', () => {
  const COMFYUI_API_KEY = 'comfyui-0123456789';

  test('get the key with the prompt, and in no header', async () => {
    await draw(adapterOf('comfyui', { ...double.env, COMFYUI_API_KEY }), drawRequest('comfyui'));
    await draw(adapter, drawRequest('comfyui'));
    expect(double.bill.map(({ fields }) => fields.extra_data)).toEqual([
      { api_key_comfy_org: COMFYUI_API_KEY },
      undefined,
    ]);
    expect(JSON.stringify(double.requests)).not.toContain(COMFYUI_API_KEY);
  });

  test('that want a login are explained, without the key', async () => {
    const own = adapterOf('comfyui', { ...double.env, COMFYUI_API_KEY });
    const exception_message = `Unauthorized: Please login first to use this node. ${COMFYUI_API_KEY}`;
    const status = { status_str: 'error', messages: [['execution_error', { exception_message }]] };
    double.intercept = ({ url }, response) =>
      url.startsWith('/history') ? sendJson(response, 200, { id: { status } }) : undefined;
    expect((await own.poll({ promptId: 'id' })).reason).toMatch(
      /node\. \[key\] For a partner node/,
    );
  });
});

describe('following a prompt', () => {
  test('waits for the history where the queue is not served', async () => {
    failRoute('/queue', 404);
    const release = double.hold();
    const outcome = await adapter.submit(drawRequest('comfyui'));
    expect((await follow(adapter, outcome)).kind).toBe('pending');
    expect(await adapter.cancel(outcome.handle)).toBe(false);
    release();
    expect((await follow(adapter, outcome)).kind).toBe('completed');
  });

  test('keeps the id that an older version chose itself', async () => {
    double.intercept = (_request, response) => sendJson(response, 200, { prompt_id: 'its-own' });
    expect((await adapter.submit(drawRequest('comfyui'))).handle).toEqual({ promptId: 'its-own' });
  });

  test('interrupts nothing to cancel a prompt that only waits', async () => {
    double.hold();
    const { handle } = await adapter.submit(drawRequest('comfyui'));
    expect(await adapter.cancel(handle)).toBe(true);
    expect(double.requests.map(({ url }) => url)).not.toContain('/interrupt');
  });
});

describe("the user's own graphs", () => {
  const node = (class_type, inputs) => ({ class_type, inputs, _meta: { title: class_type } });
  const plain = {
    1: node('CLIPTextEncode', { text: 'Ink drawing, {{prompt}}' }),
    2: node('KSampler', {
      positive: ['1', 0],
      seed: '{{seed}}',
      width: '{{width}}',
      height: '{{height}}',
    }),
    3: node('SaveImage', { images: ['2', 0] }),
    4: node('PreviewImage', { images: ['2', 0] }),
  };
  const load = (number) => node('LoadImage', { image: `{{reference${number}}}` });
  const sampling = (inputs) => node('KSampler', { ...plain[2].inputs, ...inputs });
  const withTwo = { ...plain, 2: sampling({ a: ['5', 0], b: ['6', 0] }), 5: load(1), 6: load(2) };

  function saved(content) {
    const path = join(folder, `${randomUUID()}.json`);
    writeFileSync(path, typeof content === 'string' ? content : `\ufeff${JSON.stringify(content)}`);
    return path;
  }
  const using = (...paths) =>
    adapterOf('comfyui', { ...double.env, COMFYUI_GRAPHS: paths.join(', ') });

  test('get the prompt, the seed and the size where they are marked', async () => {
    const request = drawRequest('comfyui', { aspectRatio: '16:9' });
    expect((await draw(using(saved(plain)), request)).kind).toBe('completed');
    expect(double.bill[0].fields.graph).toEqual({
      1: node('CLIPTextEncode', { text: 'Ink drawing, A lighthouse' }),
      2: sampling({ seed: seedOf(request), width: 1360, height: 768 }),
      3: plain[3],
    });
  });

  test('are chosen by the number of references, and any other number is refused for free', async () => {
    const own = using(saved(plain), saved(withTwo));
    const references = await referencePictures(2);
    await draw(own, drawRequest('comfyui', { references }));
    expect(
      await draw(own, drawRequest('comfyui', { references: references.slice(1) })),
    ).toMatchObject({
      code: 'unsupported_references',
      reason: expect.stringContaining('take 0 or 2 reference pictures, and this request has 1'),
      mayBeBilled: false,
    });
    expect(double.received).toMatchObject([{ references: references.map(({ bytes }) => bytes) }]);
  });

  test('get transparency only in a reference whose mask they read', async () => {
    const graph = { ...withTwo, 2: sampling({ a: ['5', 0], b: ['6', 0], mask: ['6', 1] }) };
    const bytes = await inkDrawing().png().toBuffer();
    const ink = { label: 'Ink', mimeType: 'image/png', bytes };
    await draw(using(saved(graph)), drawRequest('comfyui', { references: [ink, ink] }));
    expect(double.bill[0].references.map((sent) => sent.equals(bytes))).toEqual([false, true]);
  });

  test.each([
    ['a missing file', () => [join(folder, 'missing.json')], /cannot be read \(ENOENT\)/],
    ['no JSON', () => [saved('{')], /API format/],
    ["the editor's format", () => [saved({ nodes: [], links: [] })], /Export \(API\)/],
    [
      'no saved picture',
      () => [saved({ ...plain, 3: undefined })],
      /one Save Image node, and has 0/,
    ],
    ['two saved pictures', () => [saved({ ...plain, 4: plain[3] })], /and has 2/],
    ['no prompt', () => [saved({ ...plain, 1: node('CLIPTextEncode', {}) })], /needs \{\{prompt/],
    ['a fixed seed', () => [saved({ ...plain, 2: sampling({ seed: 7 }) })], /needs \{\{seed/],
    ['an unconnected reference', () => [saved({ ...plain, 5: load(1) })], /needs \{\{reference1/],
    ['a gap in the references', () => [saved({ ...withTwo, 6: load(3) })], /needs \{\{reference2/],
    [
      'a misspelt marker',
      () => [saved({ ...plain, 2: sampling({ width: '{{widht}}' }) })],
      /widht/,
    ],
    ['two for one purpose', () => [saved(plain), saved(plain)], /as many references \(0\)/],
  ])('stop the start with one sentence for %s', (_what, paths, message) => {
    const start = () => using(...paths());
    expect(start).toThrow(StartupError);
    expect(start).toThrow(message);
  });
});
