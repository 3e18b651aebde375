import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startFalDouble } from '../doubles/fal';
import { startOpenAiDouble } from '../doubles/openai';
import { inkDrawing, picture, sha256 } from '../doubles/pictures';
import { startStudio } from '../support/studio';

const ASYNC_MODEL = 'fal-nano-banana-2.1';
let app, openai, fal, agent;

beforeAll(async () => {
  [openai, fal] = [await startOpenAiDouble(), await startFalDouble()];
  app = await startStudio({ ...openai.env, ...fal.env });
});
afterAll(async () => {
  await Promise.all([openai.stop(), fal.stop()]);
  await app.stop();
});
beforeEach(async () => {
  openai.reset();
  fal.reset();
  agent = await app.admin.newWorkspace();
});

const asUpload = (bytes, fields = {}) => ({
  fileName: 'photo.png',
  contentBase64: bytes.toString('base64'),
  ...fields,
});
const upload = async (name, options = {}, fields = {}) =>
  agent.call('upload_image', asUpload(await picture(name, options), fields));

describe('generate_image', () => {
  test('sends the prompt as it is and every reference in order, and lists them on the receipt', async () => {
    const references = [
      await upload('a'),
      await upload('b', { format: 'jpeg' }),
      await upload('c', { format: 'webp' }),
    ];
    const job = await agent.call('generate_image', {
      prompt: 'A "fox" <b>🦊',
      references: references.map(({ uri }) => uri),
    });

    expect(job).toMatchObject({
      status: 'succeeded',
      charged: true,
      jobId: expect.stringMatching(/^j_/),
    });
    expect(openai.bill[0].prompt).toBe('A "fox" <b>🦊');
    expect(openai.bill[0].references.map(sha256)).toEqual(references.map((one) => one.sha256));
    expect(job.references).toMatchObject(
      references.map(({ uri, sha256: checksum }) => ({ uri, sha256: checksum })),
    );
  });

  test('returns the open job at once on an async model, and check_job brings the picture', async () => {
    expect((await agent.call('list_models')).models.find(({ id }) => id === ASYNC_MODEL).mode).toBe(
      'async',
    );
    fal.hold();
    const open = await agent.call('generate_image', { prompt: 'A fox', model: ASYNC_MODEL });
    expect(open).toMatchObject({
      charged: false,
      pollAfterMs: expect.any(Number),
      next: expect.stringContaining('check_job'),
    });

    fal.release();
    const done = await agent.call('check_job', { jobId: open.jobId, waitSeconds: 60 });
    expect(done.image.sha256).toBe(sha256(fal.bill[0].result));
  });

  test("takes the series' model and shape, and counts against it", async () => {
    const seriesId = await agent.newSeries({ defaultModel: 'sketch', aspectRatio: '3:2' });
    const job = await agent.call('generate_image', { prompt: 'A lighthouse', seriesId });
    expect(job).toMatchObject({ model: 'sketch', seriesId, image: { width: 1248, height: 832 } });
    expect((await agent.call('list_jobs', { seriesId })).jobs).toMatchObject([
      { jobId: job.jobId, title: 'A lighthouse' },
    ]);
  });

  test('counts arguments at their defaults as the same request, and another operation as another', async () => {
    const { jobId, image } = await agent.call('generate_image', {
      prompt: 'A fox',
      requestId: 'fox-once',
    });
    const again = await agent.call('generate_image', {
      prompt: 'A fox',
      requestId: 'fox-once',
      references: [],
      aspectRatio: '1:1',
    });
    expect(again).toMatchObject({ jobId, replayed: true });
    expect(
      (
        await agent.refusal('edit_image', {
          image: image.uri,
          instruction: 'A fox',
          requestId: 'fox-once',
        })
      ).code,
    ).toBe('request_conflict');
  });

  test('refuses what the model cannot draw, before any charge', async () => {
    const { uri } = await upload('a');
    const code = async (input) =>
      (await agent.refusal('generate_image', { prompt: 'A fox', ...input })).code;
    expect(await code({ references: Array(17).fill(uri) })).toBe('too_many_references');
    expect(await code({ references: ['asset://img_0'] })).toBe('not_found');
    expect(await code({ aspectRatio: '7:1' })).toBe('invalid_input');
    expect(await code({ prompt: 'x'.repeat(32_001) })).toBe('invalid_input');
    expect(await code({ prompt: ' ' })).toBe('invalid_input');
    expect(openai.received).toEqual([]);
    expect((await agent.call('get_balance')).available).toBe(100);
  });
});

describe('edit_image', () => {
  test("sends the picture first and the mask apart, in the picture's shape", async () => {
    const wide = { width: 300, height: 200 };
    const [image, mask, extra] = [
      await upload('a', wide),
      await agent.call('upload_image', asUpload(await inkDrawing(wide).png().toBuffer())),
      await upload('b'),
    ];
    const job = await agent.call('edit_image', {
      image: image.uri,
      mask: mask.uri,
      references: [extra.uri],
      instruction: 'Add a hat',
    });

    expect(openai.bill[0].references.map(sha256)).toEqual([image.sha256, extra.sha256]);
    expect(sha256(openai.bill[0].fields.mask)).toBe(mask.sha256);
    expect(openai.bill[0].fields.size).toBe('1248x832');
    expect(job.references.map(({ label }) => label)).toEqual([
      'Picture to edit',
      'Reference 1',
      'Mask',
    ]);
  });

  test('refuses a mask of another size, and one that the model would ignore', async () => {
    const [image, small] = [await upload('a'), await upload('mask', { width: 8, height: 8 })];
    const edit = { image: image.uri, instruction: 'Add a hat' };
    expect((await agent.refusal('edit_image', { ...edit, mask: small.uri })).message).toContain(
      '64x64',
    );
    expect(
      (await agent.refusal('edit_image', { ...edit, mask: image.uri, model: ASYNC_MODEL })).code,
    ).toBe('unsupported');
  });

  test('of a candidate is the next candidate of that subject, in its series', async () => {
    const seriesId = await agent.newSeries();
    const { referenceUri } = await agent.call('create_character_reference', {
      seriesId,
      name: 'Mara',
    });
    const job = await agent.call('edit_image', { image: referenceUri, instruction: 'Add a hat' });

    expect(job).toMatchObject({
      seriesId,
      subject: { name: 'Mara', outfit: 'everyday' },
      next: expect.stringContaining('save_flow'),
    });
    expect((await agent.call('list_candidates', { seriesId })).candidates[0]).toMatchObject({
      number: 2,
      jobId: job.jobId,
    });
    expect(
      (
        await agent.refusal('edit_image', {
          image: referenceUri,
          instruction: 'Again',
          seriesId: await agent.newSeries(),
        })
      ).code,
    ).toBe('invalid_input');
  });
});

describe('upload_image', () => {
  test('stores the file itself, typed by its bytes, however its base64 is wrapped', async () => {
    const bytes = await picture('a', { format: 'jpeg' });
    const image = await agent.call('upload_image', asUpload(bytes));
    expect(image).toMatchObject({ mimeType: 'image/jpeg', sha256: sha256(bytes) });

    const base64 = bytes.toString('base64');
    for (const contentBase64 of [
      `data:image/png;base64,${base64}`,
      base64.replace(/.{76}/g, '$&\r\n'),
      bytes.toString('base64url'),
    ]) {
      expect((await agent.call('upload_image', { fileName: 'again', contentBase64 })).uri).toBe(
        image.uri,
      );
    }
  });

  test("turns a camera's sideways photo upright, and that is what every drawing of the character gets", async () => {
    const sideways = await sharp(await picture('a', { width: 40, height: 60 }))
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    const { uri, width } = await agent.call('upload_image', asUpload(sideways));
    const seriesId = await agent.newSeries();
    await agent.call('save_flow', {
      flowId: seriesId,
      characters: [{ name: 'Mara', sourceImageUris: [uri] }],
    });

    await agent.call('create_character_reference', { seriesId, name: 'Mara' });
    await agent.call('run_image_batch', {
      checkpointer: 'c',
      thread_id: 't',
      tasks: [{ task_id: 'shot', prompt: 'Mara runs', images: [uri] }],
    });

    expect(width).toBe(60);
    expect(openai.bill).toHaveLength(2);
    for (const { references } of openai.bill) {
      const { width: sentWidth, orientation = 1 } = await sharp(references[0]).metadata();
      expect([sentWidth, orientation]).toEqual([60, 1]);
    }
  });

  test('with a subject makes one candidate, however often it is repeated', async () => {
    const seriesId = await agent.newSeries();
    const fields = { seriesId, subject: { kind: 'character', name: 'Mara' } };
    const [{ uri }] = [await upload('a', {}, fields), await upload('a', {}, fields)];
    expect((await agent.call('list_candidates', { seriesId })).candidates).toMatchObject([
      { number: 1, image: { uri } },
    ]);
  });

  test('stores a fresh copy when the earlier one has been damaged', async () => {
    const first = await upload('a');
    writeFileSync(
      join(app.studio.fileStore.folder, agent.workspaceId, first.uri.slice(8)),
      'damaged',
    );
    expect((await upload('a')).uri).not.toBe(first.uri);
  });

  const blank = (edge) =>
    sharp({
      limitInputPixels: false,
      create: { width: edge, height: edge, channels: 3, background: 'white' },
    });

  test.each([
    [
      'an SVG',
      async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
      'invalid_input',
      /not a PNG, JPEG, WebP/,
    ],
    ['an empty file', async () => Buffer.alloc(0), 'invalid_input', /not a PNG/],
    [
      'a PNG that was cut short',
      async () => (await picture('a', { width: 900, height: 900 })).subarray(0, 4000),
      'invalid_input',
      /damaged/,
    ],
    [
      'a JPEG that was cut short',
      async () =>
        (await picture('a', { width: 900, height: 900, format: 'jpeg' })).subarray(0, 2500),
      'invalid_input',
      /damaged/,
    ],
    ['26 MB', async () => Buffer.alloc(26 * 2 ** 20), 'too_large', /25 MB/],
    [
      'too many pixels',
      () => blank(10_001).jpeg({ quality: 1 }).toBuffer(),
      'too_large',
      /100 million/,
    ],
  ])('refuses %s, naming the file', async (_what, make, code, message) => {
    const error = await agent.refusal('upload_image', asUpload(await make()));
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(error.message).toMatch(/^photo\.png: /);
  });

  test('refuses a path or a link in place of base64', async () => {
    expect(
      (await agent.refusal('upload_image', { fileName: 'a', contentBase64: 'C:\\photo.png' }))
        .message,
    ).toContain('not base64');
  });
});
