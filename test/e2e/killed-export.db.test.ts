import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import pg from 'pg';
import sharp from 'sharp';
import { expect, inject, onTestFinished, test } from 'vitest';
import { lacks } from '../exports/boards';
import { gateOn } from '../exports/gate';
import { scratchFolder } from '../support/storage';
import { runCommand, startServer } from './server';

/** A short video whose render stands at its last frame until the gate opens. */
async function newVideo(server) {
  const client = await server.admin.newWorkspace();
  const flowId = await client.newSeries();
  const create = { width: 64, height: 64, channels: 3, background: 'red' } as const;
  const contentBase64 = (await sharp({ create }).png().toBuffer()).toString('base64');
  const { uri } = await client.call('upload_image', {
    fileName: 'a.png',
    contentBase64,
    seriesId: flowId,
  });
  const shots = [{ action: 'Rain.', dialogue: 'Mara: Hello.' }, { frameUri: uri }].map((shot) => ({
    ...shot,
    durationMs: 500,
  }));
  await client.call('save_episode', { seriesId: flowId, title: 'One', scenes: [{ shots }] });
  const input = { flowId, format: 'mp4', waitSeconds: 0 };
  return { client, input, gate: gateOn(server, client, uri) };
}

const filesOf = ({ storage }, exportId) =>
  readdirSync(storage.folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes(exportId))
    .map((path) => path.split('/').at(-1));

async function expectPlayable(server, client, exportId) {
  const { downloadUrl } = await client.call('export_file', { exportId });
  const input = Buffer.from(await (await fetch(downloadUrl)).arrayBuffer());
  const probe = '-v error -show_entries format=duration -of csv=p=0 -'.split(' ');
  expect(Number(execFileSync('ffprobe', probe, { input }))).toBe(1);
  await expect.poll(() => filesOf(server, exportId)).toEqual([exportId]);
}

test.skipIf(lacks('ffprobe'))('a video outlasts kill -9, and leaves no parts', async () => {
  let server = await startServer();
  onTestFinished(() => server.stop());
  const { storage, port } = server;
  const { client, input, gate } = await newVideo(server);
  const running = await client.call('export_file', input);
  const waiting = await client.call('export_file', { ...input, frameRate: 30 });
  await gate.reached();
  expect(String(filesOf(server, running.exportId))).toMatch(/\.part/);

  await server.kill();
  await gate.open();
  server = await startServer({ storage, port });
  for (const { exportId } of [running, waiting]) await expectPlayable(server, client, exportId);
});

test.skipIf(lacks('ffprobe') || inject('database') !== 'postgres')(
  'workers render for a web process that has no ffmpeg, and take over from one that is killed',
  async () => {
    const server = await startServer({ env: { PATH: scratchFolder() } });
    onTestFinished(() => server.stop());
    async function startWorker() {
      const run = runCommand(['worker'], server.storage.env);
      const kill = async () => void (run.child.kill('SIGKILL'), await run.ended);
      onTestFinished(kill);
      await expect.poll(run.output).toContain('is running');
      return kill;
    }
    const { client, input, gate } = await newVideo(server);
    expect((await client.refusal('export_file', input)).message).toContain('ffmpeg');

    const killFirst = await startWorker();
    const { exportId } = await client.call('export_file', input);
    await gate.reached();
    // The render holds up no paid job.
    expect(await client.call('generate_image', { prompt: 'A pier' })).toHaveProperty('image');
    await killFirst();
    await gate.open();

    // As if half a minute had passed since its last heartbeat.
    const database = new pg.Client(server.storage.env.DATABASE_URL);
    await database.connect();
    await database.query(`UPDATE "Export" SET "aliveAt" = 'epoch'`).finally(() => database.end());
    await startWorker();
    await expectPlayable(server, client, exportId);
  },
);
