import { cpSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { restore } from '@/lib/cli/restore';
import { takeBackup } from '@/lib/operator/backup/take-backup';
import { readSettings } from '@/lib/platform/settings';
import { newStorage, scratchFolder } from '../../support/storage';
import { startStudio } from '../../support/studio';
import { startServer } from '../server';
import { balance, button, sees, signIn, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

async function serve(storage): Promise<void> {
  await studio.server.stop();
  studio.server = await startServer({ storage });
}

it('confirms a restore at the printed link, without one person and one key', async () => {
  const source = await startStudio();
  const agent = await source.admin.newWorkspace();
  await source.addMember(agent.workspaceId, 'editor', 'former@example.com');
  const file = join(scratchFolder(), 'studio.backup');
  await writeFile(file, takeBackup(source.studio));
  await source.stop();
  const storage = await newStorage({ bare: true });
  await restore(readSettings(storage.env), file);
  await serve(storage);

  const page = await studio.visit('/sign-in');
  await signIn(page);
  await sees(page, 'Your access is suspended');
  await page.goto('/restored?token=wrong');
  await sees(page, 'This link does not work');

  await page.goto(/\S+\/restored\?token=\S+/.exec(studio.server.output())[0]);
  await button(page, 'Confirm 2 people and 2 keys').and(page.locator(':enabled')).waitFor();
  await page.getByLabel(/former@example.com/).selectOption('Remove');
  await page.getByLabel(/Test agent/).selectOption('Revoke');
  await expectUsable(page, 'restored');
  await button(page, 'Confirm 1 person and 1 key').click();
  await sees(page, 'Access is confirmed');
  await page.reload();
  await page.getByRole('link', { name: 'Open the studio' }).click();
  await signIn(page);
  await balance(page).waitFor();
  const { workspaceId } = agent;
  expect((await studio.server.admin.call('list_api_keys', { workspaceId })).keys).toEqual([]);
});

it("sends a copy's held job from the banner", async () => {
  const source = await startStudio({}, { dispatch: false });
  const { jobId } = await source.admin.call('generate_image', { prompt: 'Held', waitSeconds: 0 });
  await source.close();
  const storage = await newStorage();
  cpSync(source.storage.folder, storage.folder, { recursive: true });
  await source.storage.remove();
  await serve(storage);

  const page = await studio.open('/jobs');
  const banner = page.getByRole('region', { name: 'This studio is a copy.' });
  await sees(banner, '1 queued job');
  await expectUsable(page, 'copy');
  await button(banner, 'Confirm and send').click();
  await button(page.getByRole('dialog'), 'Send').click();
  await banner.waitFor({ state: 'detached' });
  const status = async () =>
    (await studio.server.admin.call('check_job', { job_id: jobId })).status;
  await expect.poll(status).toBe('succeeded');
});
