import { expect, it } from 'vitest';
import { ADMIN, MARA } from '../../support/api';
import { balance, button, field, generateButton, sees, signIn, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser(() => ({ withAdmin: false }));

it('leads from the set-up link to a kept reference, Undo, and signing in again', async () => {
  const setUpLink = studio.server.setUpLink!;
  const page = await studio.visit('/');
  await sees(page, 'This studio is not set up yet');
  await expectUsable(page, 'before set-up');
  await page.goto('/setup?token=stale');
  await sees(page, 'This set-up link does not work');

  await page.goto(setUpLink);
  await expectUsable(page, 'set-up');
  await field(page, 'E-mail').fill(ADMIN.email);
  await page.keyboard.press('Tab');
  await page.keyboard.type(ADMIN.password);
  await button(page, 'Create account').click();
  await sees(page, 'Start your first series');
  await expectUsable(page, 'no series');
  expect((await fetch(setUpLink)).status).toBe(404);

  await button(page, 'New series').click();
  await field(page, 'Name').fill('Harbour Lights');
  await button(page, 'Create series').click();
  await button(page, 'Add character').click();
  await field(page, 'Name').fill(MARA.name);
  await page.keyboard.press('Enter');
  await sees(page, 'Describe the character first.');
  await sees(page, 'No reference yet');

  await field(page, 'Description').fill(MARA.visualDescription);
  await sees(page, 'is no AI model');
  await generateButton(page).click();
  await button(page, 'Keep option 1').waitFor();
  await generateButton(page).click();
  await button(page, 'Keep option 2').waitFor();
  await sees(balance(page), '998 credits');
  await sees(page, 'No reference yet');

  const flowId = page.url().split('/').at(-3);
  const read = async (operation, data) =>
    (
      await page.request.post(`/api/v1/${operation}`, {
        data,
        headers: { origin: studio.server.url },
      })
    ).json();
  const keptNumber = async () =>
    (await read('list_candidates', { seriesId: flowId })).candidates.find(({ kept }) => kept)
      ?.number;

  await button(page, 'Keep option 1').click();
  await expect.poll(keptNumber).toBe(1);
  await button(page, 'Keep option 2').click();
  await expect.poll(keptNumber).toBe(2);
  await button(page, 'Undo').click();
  await expect.poll(keptNumber).toBe(1);
  await button(page, 'Undo').click();
  await expect.poll(keptNumber).toBeUndefined();

  await button(page, 'Keep option 2').click();
  await expect.poll(keptNumber).toBe(2);
  const maraUrl = page.url();
  await button(page, /^Account/).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.waitForURL('/sign-in');

  await page.goto(maraUrl);
  await signIn(page, 'not the password');
  await sees(page, 'do not match');
  await expectUsable(page, 'sign-in');
  await signIn(page);
  await button(page, 'Kept option 2').waitFor();
  const reference = page.getByRole('img', { name: 'The reference picture of Mara' });
  await expect
    .poll(() => reference.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
});
