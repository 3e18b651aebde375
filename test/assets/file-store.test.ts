import { randomBytes, randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { S3 } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openFileStore } from '@/lib/assets/open-file-store';
import { readSettings } from '@/lib/platform/settings';
import { findTools } from '../support/find-tools.js';
import { startS3 } from '../support/s3-server.js';
import { scratchFolder } from '../support/storage';

const { weedPath } = findTools();
const storeFor = (env) => openFileStore(readSettings(env));
const newKey = () => ({ workspaceId: 'ws_one', id: `img_${randomUUID()}` });
/** S3 takes a stream of over 5 MB in parts. */
const SIZES = [0, 1000, 6 * 2 ** 20];

async function* chunksOf(bytes: Buffer, failure?: Error) {
  for (let at = 0; at < bytes.length; at += 2 ** 18) yield bytes.subarray(at, at + 2 ** 18);
  if (failure) throw failure;
}

/** What the studio relies on, whatever holds the files. */
function keepsTheContract(env: () => Record<string, string>, listParts: () => Promise<string[]>) {
  let store;
  beforeAll(async () => void (store = await storeFor(env())));

  test('its id is made on first use, and is the same for every process', async () => {
    expect(await store.hasId()).toBe(false);
    const ids = await Promise.all([store.id(), (await storeFor(env())).id()]);
    expect(ids).toEqual([expect.stringMatching(/^\S{32,}$/), ids[0]]);
    expect(await store.hasId()).toBe(true);
    expect(store.freeBytes()).toBeGreaterThan(0);
  });

  test.each(SIZES)('%i streamed bytes are written once, read back and removed', async (size) => {
    const [key, bytes] = [newKey(), randomBytes(size)];
    expect([await store.get(key), await store.open(key)]).toEqual([null, null]);

    expect(await store.put(key, chunksOf(bytes))).toBe(true);
    expect(await store.put(key, chunksOf(randomBytes(size + 1)))).toBe(false);
    expect(await store.put(key, Buffer.from('other'))).toBe(false);

    expect(bytes.equals(await (await storeFor(env())).get(key))).toBe(true);
    const file = await store.open(key);
    expect([file.size, bytes.equals(await buffer(file.stream()))]).toEqual([size, true]);
    if (size > 0) {
      const part = await store.open(key, { start: 10, end: 900 });
      expect([part.size, await buffer(part.stream())]).toEqual([890, bytes.subarray(10, 900)]);
    }
    expect(await store.get({ ...key, workspaceId: 'ws_other' })).toBeNull();

    await store.remove(key);
    await store.remove(key);
    expect(await store.get(key)).toBeNull();
  });

  test('a file appears only once it is approved', async () => {
    const [key, bytes] = [newKey(), randomBytes(2000)];
    const refusal = Promise.reject(new Error('Damaged'));
    refusal.catch(() => undefined);
    await expect(store.put(key, bytes, refusal)).rejects.toThrow('Damaged');
    expect(await store.get(key)).toBeNull();
    expect(await store.put(key, bytes, Promise.resolve())).toBe(true);
  });

  test('of several writers of one key, one wins, and its bytes stay', async () => {
    const key = newKey();
    const contents = Array.from({ length: 3 }, () => randomBytes(2000));
    const written = await Promise.all(contents.map((bytes) => store.put(key, bytes)));
    expect(contents.filter((_, index) => written[index])).toEqual([await store.get(key)]);
  });

  test('the parts of one unfinished file can be removed, and those of another stay', async () => {
    const [dead, alive] = [newKey(), newKey()];
    const stalled = new PassThrough({ objectMode: true });
    const going = new PassThrough({ objectMode: true });
    const puts = [store.put(dead, stalled), store.put(alive, going)];
    for (const stream of [stalled, going]) stream.write(randomBytes(11 * 2 ** 20));
    const unfinished = async () => {
      const parts = String(await listParts());
      return [dead.id, alive.id].filter((id) => parts.includes(id));
    };
    await expect.poll(unfinished).toEqual([dead.id, alive.id]);

    // A part that is still on its way may bring an upload back, which no dead process's does.
    await expect.poll(() => store.removeParts(dead).then(unfinished)).toEqual([alive.id]);
    stalled.destroy(new Error('Killed'));
    going.end();
    const outcomes = await Promise.allSettled(puts);
    expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
    expect(await store.get(dead)).toBeNull();
  });

  test.each(SIZES)('a stream that fails after %i bytes leaves no file', async (size) => {
    const [key, failure] = [newKey(), new Error('Cut short')];
    await expect(store.put(key, chunksOf(randomBytes(size), failure))).rejects.toBe(failure);
    expect(await store.get(key)).toBeNull();
  });
}

describe('on disk', () => {
  const env = { FLOW_STUDIO_DATA_DIR: scratchFolder() };
  keepsTheContract(
    () => env,
    () => readdir(join(env.FLOW_STUDIO_DATA_DIR, 'images', 'ws_one')),
  );
});

describe.runIf(weedPath)('on S3', () => {
  let s3;
  beforeAll(async () => void (s3 = await startS3(weedPath, scratchFolder())));
  afterAll(() => s3?.stop());
  keepsTheContract(
    () => s3.env,
    async () => {
      const { S3_BUCKET: Bucket, S3_ENDPOINT: endpoint } = s3.env;
      const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = s3.env;
      const credentials = { accessKeyId, secretAccessKey };
      const client = new S3({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true });
      const { Uploads = [] } = await client.listMultipartUploads({ Bucket });
      return Uploads.map(({ Key }) => Key);
    },
  );

  test.each([{ S3_BUCKET: 'another' }, { AWS_SECRET_ACCESS_KEY: 'wrong' }])(
    'with %o the start stops, and no picture counts as missing',
    async (mistake) => {
      const store = await storeFor({ ...s3.env, ...mistake });
      await expect(store.hasId()).rejects.toThrow(/^The bucket \w+ cannot be used \(.+\): check/);
      await expect(store.get(newKey())).rejects.toThrow();
    },
  );
});
