import { expect, it } from 'vitest';
import { button, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

it('shows what uses a discarded picture, deletes it, and brings it back', async () => {
  const { call } = studio.server.admin;
  const { flowId: seriesId, maraPath } = await studio.newSeries();
  const { job } = await call('create_character_reference', { seriesId, name: 'Mara' });
  const { uri } = job.image;
  await call('generate_image', { prompt: 'Mara at sea', references: [uri] });
  await call('duplicate_flow', { flowId: seriesId, name: 'Second season' });
  await call('review_candidates', { seriesId, decisions: [{ uri, action: 'discard' }] });

  const page = await studio.open(maraPath);
  const show = (name) => page.getByRole('radio', { name, exact: true }).click();
  await show('Discarded');
  await button(page, 'Delete option 1 for good').click();
  await page.getByText(/also option 1 in .Second season/).waitFor();
  await page.getByText(/reference of 1 job, so its file stays/).waitFor();
  await expectUsable(page, 'deleting a picture');
  await button(page, /^Delete for good/).click();
  await page.getByText('Nothing is discarded').waitFor();
  expect((await call('check_job', { job_id: job.jobId })).imageDeleted).toBe(true);

  await show('Deleted');
  await button(page, 'Bring back option 1').click();
  await page.getByText('Nothing is waiting to be erased').waitFor();
  await show('Discarded');
  await button(page, 'Restore option 1').waitFor();
});
