import { afterAll, expect, it } from 'vitest';
import { startOpenAiDouble } from '../../doubles/openai';
import { picture } from '../../doubles/pictures';
import { ADMIN } from '../../support/api';
import { startServer } from '../server';
import { button, field, generateButton, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const MODEL = 'gpt-image-2.6-sunburst';
const openAi = await startOpenAiDouble();
const studio = studioInBrowser(() => ({ env: openAi.env }));
afterAll(() => openAi.stop());

const call = (name, input?) => studio.server.admin.call(name, input);
const pricesIn = async (seriesId) =>
  (await call('list_jobs', { seriesId })).jobs.map(({ priceCredits }) => priceCredits).reverse();

/** Its style board is sent with every picture. */
async function styledSeries(fields = {}) {
  const contentBase64 = (await picture('style')).toString('base64');
  const { uri } = await call('upload_image', { fileName: 'style.png', contentBase64 });
  return studio.newSeries({ styleImageUri: uri, ...fields });
}

it('pays what each button shows, and asks when a tab has missed a new price', async () => {
  const { flowId, maraPath } = await styledSeries();
  const page = await studio.open(maraPath);
  await button(page, 'Generate · 5 credits').click();
  await button(page, /^Enlarge option 1/).click();
  await button(page, 'One more like this · 6 credits').click();
  await button(page, /^Enlarge option 2/).click();
  await button(page, 'Refine…').click();
  await field(page, 'What should change?').fill('A blue coat. '.repeat(700));
  await button(page, 'Refine · 6 credits').click();
  await expect.poll(() => pricesIn(flowId)).toEqual([5, 6, 6]);

  await page.route('**/api/events*', () => {});
  // A read that is still under way must not bring the tab the new price before the click.
  let missed = await call('list_models');
  await page.route('**/list_models', (route) =>
    missed ? route.fulfill({ json: missed }) : route.continue(),
  );
  await page.route('**/create_candidates', (route) => {
    missed = undefined;
    return route.continue();
  });
  await page.goto(maraPath);
  await generateButton(page).waitFor();
  await call('save_model', { id: MODEL, priceCredits: 30 });
  await button(page, 'Generate · 5 credits').click();
  await sees(page, 'The button showed 5 credits, and this now costs 32 credits.');
  await expectUsable(page, 'price-changed');
  expect(await pricesIn(flowId)).toHaveLength(3);
  await button(page, 'Buy for 32 credits').click();
  await button(page, 'Generate · 32 credits').waitFor();
  await expect.poll(() => pricesIn(flowId)).toEqual([5, 6, 6, 32]);

  await page.goto('/admin/providers');
  await button(page, /^Edit .*Sunburst \(low/i).click();
  await field(page, 'Price in credits').fill('3');
  await field(page, 'A reference').fill('2');
  await expectUsable(page, 'model-form');
  await button(page, 'Save').click();
  await sees(page, 'Plus about 2 for each reference');
});

it('buys a reference in final quality, also after a reload, and leaves frames as drafts', async () => {
  await call('save_model', { id: MODEL, priceCredits: 3 });
  const { flowId, maraPath } = await studio.newSeries();
  const shots = [{ action: 'Fog lifts.' }, { action: 'TITLE CARD: "The Salt Road"' }];
  const { episodeId } = await call('save_episode', { seriesId: flowId, scenes: [{ shots }] });
  const page = await studio.open(maraPath);
  await page.getByRole('radio', { name: /^Final 22/ }).click();
  await page.reload();
  await button(page, 'Generate · 22 credits').click();
  await button(page, /^Enlarge option 1/).waitFor();
  await expectUsable(page, 'final-quality');
  expect((await call('list_jobs', { seriesId: flowId })).jobs).toMatchObject([
    { model: `${MODEL}-high`, priceCredits: 22, chargedCredits: 13 },
  ]);

  await page.goto(`/series/${flowId}/episodes/${episodeId}`);
  await button(page, / · 3 credits$/).waitFor();
  await page.getByText('The Salt Road', { exact: true }).waitFor();
  await expectUsable(page, 'title-card');
});

it('says that a reference is ignored, before the charge and in the receipt', async () => {
  const { flowId, maraPath } = await styledSeries({ defaultModel: 'sketch' });
  const ignored = /Ignored, at no charge/;
  const page = await studio.open(`/series/${flowId}/cast`);
  await sees(page.getByRole('region', { name: 'Plan' }), ignored);
  await expectUsable(page, 'ignored-in-plan');
  await page.goto(maraPath);
  await sees(page, ignored);
  await expectUsable(page, 'ignored');
  await button(page, 'Generate · 1 credit').click();
  await button(page, /^Enlarge option 1/).click();
  await expectUsable(page, 'ignored-in-facts');
  await page.getByTitle('See its job', { exact: true }).click();
  await sees(page.getByRole('list', { name: 'Reference pictures' }), ignored);
  await expectUsable(page, 'ignored-in-receipt');
});

it('says when failures have filled a budget, and goes on once it is raised', async () => {
  const { flowId, maraPath } = await studio.newSeries({ defaultModel: 'gpt-image-2.6-flare' });
  await call('set_budget', { flowId, period: 'total', limitCredits: 4 });
  openAi.failNext('moderation');
  await expect(call('generate_image', { prompt: 'No', seriesId: flowId })).rejects.toThrow();
  const page = await studio.open(maraPath);
  await generateButton(page).click();
  await sees(page, 'Too many failures for this budget');
  expect(await field(page, 'New limit in credits').inputValue()).toBe('6');
  await expectUsable(page, 'failures-in-budget');
  await button(page, 'Raise the limit and generate').click();
  await button(page, /^Enlarge option 1/).waitFor();
});

it('asks at set-up about a key in the environment, and starts at Sketch', async ({
  onTestFinished,
}) => {
  const fresh = await startServer({ env: openAi.env, withAdmin: false });
  onTestFinished(fresh.stop);
  const page = await studio.visit(fresh.setUpLink);
  await sees(page, 'found a key or an address for OpenAI');
  await expectUsable(page, 'set-up-with-key');
  await field(page, 'E-mail').fill(ADMIN.email);
  await field(page, 'Password').fill(ADMIN.password);
  await button(page, 'Create account').click();
  await sees(page, 'Start your first series');
  const models = await page.request.post(`${fresh.url}/api/v1/list_models`, { data: {} });
  expect((await models.json()).defaultModel).toBe('sketch');
});
