import { randomUUID } from 'node:crypto';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { startOpenAiDouble } from '../../doubles/openai';
import {
  balance,
  button,
  field,
  generateButton,
  loseAnswers,
  sees,
  studioInBrowser,
} from './browser';
import { expectUsable } from './inspect';

const openAi = await startOpenAiDouble();
const studio = studioInBrowser(() => ({ env: openAi.env }));
const readBalance = () => studio.server.admin.wallet();

beforeEach(() => openAi.reset());
afterAll(() => openAi.stop());

/** Mara's page, the price on its button, and what has been spent since it opened. */
async function openMara(fields = {}) {
  const series = await studio.newSeries(fields);
  const page = await studio.open(series.maraPath);
  const price = Number(/\d+/.exec(await generateButton(page).innerText()));
  const before = await readBalance();
  return { ...series, page, price, spent: async () => (await readBalance()).spent - before.spent };
}

it('buys once for a double click and a reload, from the text just typed', async () => {
  const { page, price, spent } = await openMara();
  const release = openAi.hold();
  await field(page, 'Description').fill('A tall woman in a silver cape.');
  await generateButton(page).dblclick({ delay: 60 });
  await sees(page, /\d+ s of about/);
  await page.reload();
  await sees(page, 'Drawing');
  await sees(page, `${price} credits held`);
  release();
  await button(page, 'Keep option 1').waitFor();
  expect(openAi.received.map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining('silver cape'),
  ]);
  expect(await spent()).toBe(price);
});

it('brings a purchase into view on a phone', async () => {
  const { page } = await openMara();
  await page.setViewportSize({ width: 390, height: 700 });
  await generateButton(page).evaluate((element) => element.scrollIntoView({ block: 'end' }));
  await generateButton(page).click();
  await button(page, 'Keep option 1').waitFor();
  const { y } = await page.getByRole('list', { name: 'Candidates' }).boundingBox();
  expect(y).toBeLessThan(400);
});

it('buys once when the answers to a purchase are lost', async () => {
  const { page, price, spent } = await openMara();
  await loseAnswers(page, 'create_candidates', 3);
  await generateButton(page).click();
  await button(page, 'Try again').click();
  await page.getByText(/did not answer|Starting/).waitFor({ state: 'detached' });
  await button(page, 'Keep option 1').waitFor();
  expect(openAi.bill).toHaveLength(1);
  expect(await spent()).toBe(price);
});

it('says why a picture failed, and that it cost nothing', async () => {
  const { page, flowId, spent } = await openMara();
  openAi.failNext('moderation');
  await generateButton(page).click();
  await sees(page, 'This picture was not drawn');
  await page.reload();
  await sees(page, 'You were not charged');
  const { jobs } = await studio.server.admin.call('list_candidates', { seriesId: flowId });
  await sees(page, jobs[0].error.message);

  openAi.failNext('dropped_socket');
  await generateButton(page).click();
  await sees(page, 'We can’t tell whether the provider took this');
  await expectUsable(page, 'failed jobs');
  await button(page, 'Dismiss').click();
  await page.getByText('This picture was not drawn').waitFor({ state: 'detached' });
  expect(await spent()).toBe(0);
});

it('charges the price of the model on the button', async () => {
  const { page, spent } = await openMara();
  await button(page, /^Model:/).click();
  await expectUsable(page, 'model menu');
  await page.getByRole('menuitemradio', { name: /no AI model/ }).click();
  await button(page, 'Generate · 1 credit').click();
  await button(page, 'Keep option 1').waitFor();
  expect(await spent()).toBe(1);
  expect(openAi.received).toEqual([]);
});

it('goes on with the same purchase after a 402 and a top-up', async () => {
  const { available: credits } = await readBalance();
  await studio.server.admin.call('revoke_credits', {
    credits,
    reason: 'Test',
    requestId: randomUUID(),
  });
  const { page, spent } = await openMara({ defaultModel: 'sketch' });
  const requestIds: string[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('create_candidates'))
      requestIds.push(request.postDataJSON().requestId);
  });
  await generateButton(page).click();
  const dialog = page.getByRole('dialog', { name: 'Not enough credits' });
  await sees(dialog, 'Needed1');
  await sees(dialog, 'Left0');
  await expectUsable(page, '402');

  await field(dialog, 'Credits to add').fill('300');
  await button(dialog, 'Add 300 credits and generate').dblclick();
  await button(page, 'Keep option 1').waitFor();
  await sees(balance(page), '299 credits');
  expect(requestIds).toEqual([requestIds[0], requestIds[0]]);
  expect(await spent()).toBe(1);
});
