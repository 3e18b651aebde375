import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { startHubDouble } from '../../doubles/hub';
import { hasLikenessModel, LIKENESS_WEIGHTS } from '../../support/models';
import { button, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const hub = await startHubDouble(hasLikenessModel ? readFileSync(LIKENESS_WEIGHTS) : Buffer.of());
const studio = studioInBrowser(() => ({ env: hub.env }));
afterAll(hub.stop);

it.runIf(hasLikenessModel)('downloads the model on a click, also after a failure', async () => {
  const page = await studio.open('/admin/local-models');
  await sees(page, 'Apache-2.0');
  expect(hub.asked).toEqual([]);
  hub.answer = (response) => response.end('<html>Sign in to the network</html>');
  await button(page, 'Download · 88 MB').click();
  await sees(page, "does not match the model's checksum");
  await expectUsable(page, 'local models');

  const release = hub.holdAtHalf();
  await button(page, 'Download again · 88 MB').click();
  await sees(page, '44 of 88 MB');
  await page.reload();
  await page.getByRole('progressbar', { name: 'Downloading DINOv2-small' }).waitFor();
  release();
  await page.getByRole('status').getByText('Ready').waitFor();
  expect(hub.asked).toHaveLength(2);
});
