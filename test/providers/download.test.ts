import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { MAX_IMAGE_BYTES } from '@/lib/platform/limits';
import { download, GONE } from '@/lib/providers/http/download';
import { polling } from '@/lib/providers/http/polling';
import { Double } from '../doubles/double';

const BYTES = Buffer.from('picture');
const host = new Double(async (_request, response) => response.end(BYTES));

beforeAll(() => host.listen());
afterAll(() => host.stop());
afterEach(() => {
  host.reset();
  vi.useRealTimers();
});

/** Answers with these statuses and headers, and then with the picture. */
function answerFirst(...replies) {
  host.intercept = (_request, response) =>
    replies.length > 0 ? response.writeHead(...replies.shift()).end() : undefined;
}

describe('a download', () => {
  const redirect = [302, { location: '/elsewhere' }];

  test('follows three redirects and no more', async () => {
    answerFirst(redirect, redirect, redirect);
    expect(await download(host.url)).toEqual({ kind: 'completed', bytes: BYTES });
    answerFirst(redirect, redirect, redirect, redirect);
    await expect(download(host.url)).rejects.toThrow(/too often/);
  });

  test('reads a data URI', async () => {
    expect((await download(`data:image/png;base64,${BYTES.toString('base64')}`)).bytes).toEqual(
      BYTES,
    );
  });

  test('opens only web addresses, also after a redirect', async () => {
    const unusable = { kind: 'rejected', code: 'no_image' };
    expect(await download(import.meta.url)).toMatchObject(unusable);
    expect(await download('not an address')).toMatchObject(unusable);
    answerFirst([302, { location: import.meta.url }]);
    expect(await download(host.url)).toMatchObject(unusable);
  });

  test('stops reading at the size limit, for good', async () => {
    host.intercept = (_request, response) => response.write(Buffer.alloc(MAX_IMAGE_BYTES + 1));
    expect(await download(host.url)).toMatchObject({ kind: 'rejected', code: 'invalid_image' });
  });

  test('gives up on a body that never ends', async () => {
    host.intercept = (_request, response) => response.write('pic');
    await expect(download(host.url, 100)).rejects.toThrow(/did not answer/);
  });

  test('throws on a body that is cut, to be tried again', async () => {
    host.intercept = (_request, response) =>
      response.writeHead(200, { 'content-length': 7 }).write('pic', () => response.destroy());
    await expect(download(host.url)).rejects.toThrow();
  });

  test.each([403, 404, 410])('takes %i as gone', async (status) => {
    answerFirst([status]);
    expect(await download(host.url)).toBe(GONE);
  });
});

describe('polling', () => {
  const poll = polling(async () => ({ kind: 'pending' }));

  test('gets a file that appears a moment after its link', async () => {
    answerFirst([404]);
    const { handle } = await poll({ resultUrl: host.url });
    expect((await poll(handle)).kind).toBe('completed');
  });

  test('forgets its misses when the request shows up again', async () => {
    expect(await poll({ id: 'a', misses: '3' })).toEqual({ kind: 'pending', handle: { id: 'a' } });
  });

  test('asks nothing until Retry-After has passed', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    answerFirst([429, { 'retry-after': '20' }]);
    const { handle } = await poll({ resultUrl: host.url });

    vi.setSystemTime(Date.now() + 19_000);
    expect(await poll(handle)).toEqual({ kind: 'pending' });
    expect(host.requests).toHaveLength(1);

    vi.setSystemTime(Date.now() + 1000);
    expect((await poll(handle)).kind).toBe('completed');
  });
});
