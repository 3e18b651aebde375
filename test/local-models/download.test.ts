import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { LocalModel } from '@/lib/local-models/local-model';
import { ModelFolder } from '@/lib/local-models/model-folder';
import { Network } from '@/lib/providers/http/network';
import { startHubDouble } from '../doubles/hub';
import { sha256 } from '../doubles/pictures';
import { startProxy } from '../doubles/proxy';
import { scratchFolder } from '../support/storage';

const WEIGHTS = randomBytes(200_000);
const SOURCE = {
  name: 'likeness',
  repo: 'maker/model',
  revision: 'abc',
  files: [{ name: 'weights', bytes: WEIGHTS.length, sha256: sha256(WEIGHTS) }],
};
const FLIPPED = Buffer.from(WEIGHTS).fill(~WEIGHTS[9], 9, 10);

let hub, folder, file;
beforeEach(async () => {
  hub = await startHubDouble(WEIGHTS);
  folder = join(scratchFolder(), 'likeness');
  file = join(folder, 'weights');
});
afterEach(() => {
  vi.restoreAllMocks();
  return hub.stop();
});

/** The model as one process sees it. */
function openModel({ endpoint = hub.url, ...settings } = {}) {
  const network = new Network(settings);
  const route = (url) => network.toConfigured(url);
  const model = new LocalModel(
    new ModelFolder(folder, SOURCE),
    { endpoint, route },
    async () => {},
  );
  onTestFinished(() => model.stop());
  return model;
}

function copyIn(bytes) {
  fs.mkdirSync(folder);
  fs.writeFileSync(file, bytes);
}

const HALFWAY = { status: 'downloading', receivedBytes: WEIGHTS.length / 2 };

test('two clicks and two processes download once, and each sees the progress', async () => {
  const [model, other] = [openModel({ endpoint: `${hub.url}/` }), openModel()];
  expect(await model.state()).toEqual({ status: 'absent' });
  await expect(model.require()).rejects.toThrow('The likeness model is not installed.');
  expect(fs.existsSync(folder)).toBe(false);

  const release = hub.holdAtHalf();
  const clicks = [model.install(), model.install()];
  await expect.poll(() => model.state()).toEqual(HALFWAY);
  expect(await other.state()).toEqual(HALFWAY);
  await expect(other.require()).rejects.toThrow('still downloading');
  clicks.push(other.install());
  release();
  await Promise.all(clicks);
  await model.install();

  expect(hub.asked).toEqual(['/maker/model/resolve/abc/weights']);
  expect([await model.require(), await other.require()]).toEqual([folder, folder]);
  expect(sha256(fs.readFileSync(file))).toBe(sha256(WEIGHTS));
});

test.each([
  ['other bytes', (response) => response.end(FLIPPED), "does not match the model's checksum"],
  ["a portal's page", (response) => response.end('<html>'), "does not match the model's checksum"],
  ['no end', (response) => response.write(Buffer.alloc(300_000)), "the model's checksum"],
  ['a refusal', (response) => response.writeHead(403).end(), 'answered HTTP 403.'],
  ['a loop', (response) => response.writeHead(302, { location: '/cdn' }).end(), 'too often'],
  [
    'half a file',
    (response) => {
      response.writeHead(200, { 'content-length': WEIGHTS.length });
      response.write(WEIGHTS.subarray(0, 100_000), () => response.socket.end());
    },
    /broke off at \d+%/,
  ],
])('a hub that sends %s leaves nothing behind, and the next try works', async (_, answer, why) => {
  const model = openModel();
  hub.answer = answer;
  await model.install();
  const { status, failure } = await model.state();
  expect(status).toBe('failed');
  expect(failure).toMatch(why);
  expect(fs.readdirSync(folder)).toEqual(['download.lock']);
  await expect(model.require()).rejects.toThrow('could not be downloaded');
  expect(hub.asked).toHaveLength(1);

  hub.answer = undefined;
  await model.install();
  expect(await model.state()).toEqual({ status: 'ready' });
});

test('says what keeps it from the hub or from the disk', async () => {
  async function failureOf(model) {
    await model.install();
    return (await model.state()).failure;
  }
  expect(await failureOf(openModel({ endpoint: 'mirror' }))).toContain('HF_ENDPOINT must start');
  hub.answer = (response) => response.destroy();
  expect(await failureOf(openModel())).toMatch(/^127\.0\.0\.1:\d+ gave no answer\./);
  vi.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 1, bavail: 1, bsize: 4096 });
  expect(await failureOf(openModel())).toContain('has no room');
  fs.rmSync(folder, { recursive: true });
  fs.writeFileSync(folder, '');
  expect(await failureOf(openModel())).toContain('cannot be written to');
});

test('goes through the proxy', async () => {
  const proxy = await startProxy(hub);
  const model = openModel({ endpoint: 'http://hub.test', HTTP_PROXY: proxy.url });
  await model.install();
  expect(await model.state()).toEqual({ status: 'ready' });
  expect(proxy.tunnels.map(({ target }) => target)).toContain('hub.test:80');
});

test('a download that a shutdown cut short is made again after the next start', async () => {
  const release = hub.holdAtHalf();
  const before = openModel();
  void before.install();
  await expect.poll(() => before.state()).toEqual(HALFWAY);
  await before.stop();
  release();
  expect(fs.existsSync(file)).toBe(false);

  const after = openModel();
  expect(await after.state('sizes')).toMatchObject({
    status: 'downloading',
    failure: 'The download of weights was cut short.',
  });
  await expect.poll(() => after.state()).toEqual({ status: 'ready' });
  expect(fs.readdirSync(folder).sort()).toEqual(['download.lock', 'weights']);
});

test('damage to a downloaded model is found while it runs, and mended without a click', async () => {
  const model = openModel();
  await model.install();
  await model.require();
  const release = hub.holdAtHalf();
  fs.writeFileSync(file, FLIPPED);
  await expect(model.require()).rejects.toThrow('is damaged, and is being downloaded again');
  release();
  await expect.poll(() => model.state()).toEqual({ status: 'ready' });

  hub.answer = (response) => response.writeHead(503).end();
  fs.truncateSync(file, 5);
  await expect.poll(async () => (await model.state()).status).toBe('failed');
  expect((await model.state()).failure).toMatch(/has 5 bytes, and should have 200,000.*HTTP 503/);
  expect(hub.asked).toHaveLength(3);
});

test('a model that was copied in is used as it is, with nothing written or asked', async () => {
  copyIn(WEIGHTS);
  const model = openModel();
  await model.install();
  expect(await model.require()).toBe(folder);
  expect([fs.readdirSync(folder), hub.asked]).toEqual([['weights'], []]);
});

test('a damaged copy is refused, and fetched only on a click', async () => {
  copyIn(FLIPPED);
  const model = openModel();
  await expect(model.require()).rejects.toThrow('is damaged or incomplete');
  expect(await model.state('sizes')).toEqual({
    status: 'failed',
    failure: 'The file weights is damaged: it does not match its checksum.',
  });
  expect(hub.asked).toEqual([]);
  await model.install();
  expect(await model.require()).toBe(folder);
});

test('a copy that cannot be read stays failed until it can', async () => {
  copyIn(WEIGHTS);
  // A file's mode would not stop root.
  const read = vi.spyOn(fs, 'open').mockImplementation((...args) => {
    args.at(-1)(Object.assign(new Error('Permission denied'), { code: 'EACCES' }));
  });
  const model = openModel();
  const failed = { status: 'failed', failure: 'The file weights cannot be read (EACCES).' };
  expect(await model.state()).toEqual(failed);
  // The background work asks by size, and would start over without end if that said ready.
  expect(await model.state('sizes')).toEqual(failed);
  read.mockRestore();
  expect(await model.require()).toBe(folder);
});
