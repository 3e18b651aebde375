import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { addSpeechAccount, startSpeechDouble } from '../../doubles/openai';
import { button, field, loseAnswers, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

const NAME = `<b>Tides</b>${'W'.repeat(120)}`;
const entries = (page: Page) => page.getByRole('list', { name: 'Ledger' }).getByRole('listitem');
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

it('leads from a bar to its entries, refunds one once, and shows that in the statement', async () => {
  const agent = await studio.server.admin.newWorkspace(50);
  const seriesId = await agent.newSeries({ name: NAME });
  await agent.call('generate_image', { prompt: 'A lighthouse', seriesId });
  await agent.call('generate_image', { prompt: 'A ferry', seriesId });
  await agent.call('generate_image', { prompt: 'A gull' });

  const page = await studio.open(`/admin?workspaceId=${agent.workspaceId}`);
  await page.getByText('The chart as a table').click();
  await sees(page.getByRole('table', { name: /by series/ }), 'Unassigned');
  await expectUsable(page, 'overview');
  await page.locator('.recharts-bar-rectangle path').first().click();
  await sees(page, '2 entries · 2 charged');
  await expectUsable(page, 'ledger');

  await loseAnswers(page, 'refund_job', 1);
  await button(entries(page).filter({ hasText: 'A ferry' }), 'Refund').click();
  await field(page, 'Reason').fill('=Blurred');
  await button(page, 'Refund 1 credit').click();
  await sees(page, 'We can’t tell whether this went through');
  await expectUsable(page, 'refund');
  await button(page, 'Refund 1 credit').click();
  await sees(page, '3 entries · 2 charged · 1 refunded');

  const downloading = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toContain(",'=Blurred,");

  await button(page, 'Revoke credits').click();
  await field(page, 'Credits').fill('49');
  await field(page, 'Reason').fill('Granted twice');
  await button(page, 'Revoke 49 credits').click();
  await sees(page, 'This is more than the 48 credits that are available.');
  await field(page, 'Credits').fill('8');
  await button(page, 'Revoke 8 credits').click();
  await sees(page, 'Revoked 8 credits');
  expect(await agent.wallet()).toEqual({ available: 40, held: 0, spent: 2 });

  await link(page, 'Statement').click();
  await sees(page, /^Closing balance/);
  await button(page.getByRole('main'), /^Workspace:/).click();
  await page.getByRole('menuitemradio', { name: 'Test workspace' }).click();
  await sees(page, /^Closing balance40$/);
  await expectUsable(page, 'statement');
  await page.emulateMedia({ media: 'print' });
  expect(await page.getByRole('navigation').count()).toBe(0);
  await page.emulateMedia({ media: 'screen' });

  await link(page, 'Refunded').click();
  await link(page, 'A ferry').click();
  await page.getByRole('heading', { name: 'A ferry' }).waitFor();
});

it('shows each page as it first opens, with no filter chosen', async () => {
  const agent = await studio.server.admin.newWorkspace(5);
  await agent.call('request_budget', { credits: 50, reason: 'The next episode' });
  const page = await studio.open('/admin');
  await sees(page, '1 request for more credits is waiting.');

  const tabs = page.locator('main nav a[href^="/admin/"]');
  expect(await tabs.count()).toBeGreaterThan(4);
  for (const tab of await tabs.all()) {
    await tab.click();
    await tab.and(page.locator('[aria-current]')).waitFor();
    await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
  }
});

it('shows the unused rest of a take as no failure, and speech apart from pictures', async () => {
  const { admin } = studio.server;
  const speech = await startSpeechDouble();
  onTestFinished(() => speech.stop());
  await addSpeechAccount(admin, speech, { creditsPer1000Characters: 0, creditsPerMinute: 120 });
  await admin.call('generate_image', { prompt: 'A lighthouse' });
  await admin.call('generate_speech', { text: 'The harbour lights are out now', voiceId: 'low' });

  const page = await studio.open('/admin/ledger?jobKind=speech');
  await sees(page, '3 entries · 6 charged');
  await sees(entries(page).filter({ hasText: 'Unused' }), '8 released');
  await page.goto('/admin/statement');
  await sees(page.getByRole('table', { name: 'By job kind' }), 'Speech');
});

it('draws with a free model, and charges nothing', async () => {
  const { admin } = studio.server;
  await admin.call('save_model', { id: 'sketch', priceCredits: 0 });
  onTestFinished(() => admin.call('save_model', { id: 'sketch', priceCredits: 1 }));
  const before = await admin.wallet();
  const page = await studio.open((await studio.newSeries()).maraPath);
  await page.getByRole('button', { name: /^Generate.* · Free$/ }).click();
  await expect
    .poll(async () => (await admin.call('list_jobs')).jobs[0])
    .toMatchObject({ status: 'succeeded', priceCredits: 0 });
  expect(await admin.wallet()).toEqual(before);
});
