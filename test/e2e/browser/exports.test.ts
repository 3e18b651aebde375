import { expect, it } from 'vitest';
import { picture } from '../../doubles/pictures';
import { gateOn } from '../../exports/gate';
import { button, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

it('shows waiting and progress, cancels, and keeps exports through a reload', async () => {
  const { server } = studio;
  const { admin } = server;
  const { flowId: seriesId } = await studio.newSeries();
  const [{ workspaceId }] = (await admin.call('list_workspaces')).workspaces;
  async function upload(name) {
    const contentBase64 = (await picture(name)).toString('base64');
    return (await admin.call('upload_image', { fileName: 'a.png', contentBase64, seriesId })).uri;
  }
  const episodes = [];
  for (const title of ['Pilot', 'The Storm', 'Landfall']) {
    const shots = [{ frameUri: await upload('First') }, { frameUri: await upload(title) }];
    const { episodeId } = await admin.call('save_episode', {
      seriesId,
      title,
      scenes: [{ shots }],
    });
    episodes.push({ episodeId, lastFrame: shots[1].frameUri });
  }
  const page = await studio.open('/');
  // The board would read the frames too, and wait at their gates.
  await page.route('**/api/images/**', (route) => route.abort());
  const tray = page.getByRole('region', { name: 'Exports' });
  const gates = [];
  for (const { episodeId, lastFrame } of episodes) {
    gates.push(gateOn(server, { workspaceId }, lastFrame));
    await page.goto(`/series/${seriesId}/episodes/${episodeId}`);
    await button(page, 'Export').click();
    await page.getByRole('menuitem', { name: /^Frames/ }).click();
    await expect.poll(() => button(tray, /^Cancel/).count()).toBe(gates.length);
  }
  await sees(tray, 'Waiting for its turn');
  await expect.poll(() => tray.locator('[aria-valuenow="33"]').count()).toBe(2);
  await expectUsable(page, 'exports under way');

  await button(tray, /^Cancel.*The Storm/).click();
  await expect.poll(() => tray.getByRole('listitem').count()).toBe(2);
  // This page started the last one, so that one downloads by itself.
  let downloading = page.waitForEvent('download');
  for (const gate of gates) await gate.open();
  expect((await downloading).suggestedFilename()).toBe('Harbour Lights - Landfall - frames.zip');
  await expect.poll(() => tray.getByRole('listitem').count()).toBe(1);

  await page.reload();
  downloading = page.waitForEvent('download');
  await button(tray, /^Download/).click();
  expect((await downloading).suggestedFilename()).toBe('Harbour Lights - Pilot - frames.zip');
  await tray.waitFor({ state: 'detached' });
});
