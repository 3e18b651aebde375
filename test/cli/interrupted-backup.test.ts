import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { restore } from '@/lib/cli/restore';
import { saveBackup } from '@/lib/cli/save-backup';
import { lockDataFolder } from '@/lib/platform/database/folder-lock';
import { readSettings } from '@/lib/platform/settings';
import { runCommand } from '../e2e/server';
import { unpackDataFolder } from '../release/data-folders';
import { scratchFolder } from '../support/storage';
import { startStudio } from '../support/studio';

// Stands for a studio with so many pictures that its backup is still under way.
const studio = createServer((_request, response) => response.write('flow-studio-backup 1\n'));
let storage, unlock;

beforeAll(async () => {
  storage = unpackDataFolder('0e84d76');
  unlock = await lockDataFolder(storage.folder);
  await once(studio.listen(0, '127.0.0.1'), 'listening');
  const access = { url: `http://127.0.0.1:${studio.address().port}`, token: 'token' };
  writeFileSync(join(storage.folder, 'command-access.json'), JSON.stringify(access));
});
afterAll(async () => {
  studio.close();
  await unlock();
  await storage.remove();
});

async function startBackup(folder) {
  const run = runCommand(['backup', join(folder, 'studio.backup')], storage.env);
  const written = () => readdirSync(folder).some((name) => statSync(join(folder, name)).size > 0);
  await expect.poll(written).toBe(true);
  return run;
}

test.each(['SIGINT', 'SIGHUP', 'SIGKILL'])('a backup leaves nothing after %s', async (signal) => {
  const folder = scratchFolder();
  const { child, ended } = await startBackup(folder);
  child.kill(signal);
  expect((await ended).code).not.toBe(0);
  if (signal === 'SIGKILL') await expect.poll(() => readdirSync(folder)).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test('the next backup removes what a power cut left, and not what another is writing', async () => {
  const folder = scratchFolder();
  const { child, ended } = await startBackup(folder);
  const [underWay] = readdirSync(folder);
  writeFileSync(join(folder, `flow-studio-backup-${crypto.randomUUID()}.part`), 'left');
  writeFileSync(join(folder, 'film.part'), 'not ours');
  await saveBackup(join(folder, 'next.backup'), [Buffer.from('whole')]);
  expect(readdirSync(folder).sort()).toEqual(['film.part', underWay, 'next.backup']);
  child.kill('SIGKILL');
  await ended;
});

test('a restore that is killed before it has made a database leaves a folder that does not start', async () => {
  const folder = join(scratchFolder(), 'data');
  // Opening a pipe waits for its writer, as reading a large backup takes its time.
  const pipe = join(scratchFolder(), 'studio.backup');
  execFileSync('mkfifo', [pipe]);
  const { child, ended } = runCommand(['restore', pipe, '--data-dir', folder]);
  await expect.poll(() => existsSync(join(folder, 'restore-unfinished'))).toBe(true);
  child.kill('SIGKILL');
  await ended;
  const env = { FLOW_STUDIO_DATA_DIR: folder };
  await expect(startStudio({}, { storage: { env } })).rejects.toThrow('has not finished');

  await restore(readSettings(env), join(import.meta.dirname, '../release/samples/1/studio.backup'));
  const app = await startStudio({}, { storage: { env } });
  expect(await app.db.flow.count()).toBeGreaterThan(0);
  await app.close();
});
