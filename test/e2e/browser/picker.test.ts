import axe from 'axe-core';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startOpenAiDouble } from '../../doubles/openai';
import { MARA } from '../../support/api';
import { connectMcp } from '../../support/mcp';
import { hostApp } from './apps-host';
import { button, sees, studioInBrowser } from './browser';

let openai, agent, seriesId;

beforeAll(async () => {
  openai = await startOpenAiDouble();
});
afterAll(() => openai.stop());
const studio = studioInBrowser(() => ({ env: openai.env }));

const subject = { kind: 'character', name: 'Mara' };
const ANOTHER = /^Draw another · \d+ credits?$/;

beforeEach(async () => {
  openai.reset();
  agent = await studio.server.admin.newWorkspace(100);
  const outfits = [{ name: '<b>Rain</b>', description: 'A yellow raincoat.' }];
  seriesId = await agent.newSeries({ defaultModel: 'sketch', characters: [{ ...MARA, outfits }] });
});

async function open(tool, input, { key = agent.key, ...options } = {}) {
  const page = await studio.visit('/api/health', { viewport: { width: 720, height: 900 } });
  const mcp = await connectMcp('modern', studio.server.url, key);
  return hostApp(page, mcp, tool, { seriesId, ...input }, options);
}

const mara = async () => (await agent.call('get_flow', { flowId: seriesId })).characters[0];
const shownWidths = (frame) =>
  frame
    .locator('img')
    .evaluateAll((fileStore) => fileStore.map(({ naturalWidth }) => naturalWidth));

test('Keep saves the chosen candidate through save_flow, and tells the model', async () => {
  const host = await open('create_candidates', { subject, count: 3 });
  await sees(host.frame, '97 credits available');
  await expect.poll(() => shownWidths(host.frame)).toEqual([640, 640, 640]);

  await button(host.frame, 'Keep option 2 of Mara').click();
  await button(host.frame, 'Kept: option 2 of Mara').waitFor();
  const { candidates } = await agent.call('list_candidates', { seriesId });
  const { uri } = candidates.find(({ number }) => number === 2).image;
  expect((await mara()).referenceImageUri).toBe(uri);
  expect(host.calls.map(({ name }) => name)).toContain('save_flow');
  expect(host.context).toContain(`kept option 2 (${uri}) for Mara`);

  const body = host.frame.locator('body');
  await body.page().frames()[1].evaluate(axe.source);
  for (const [theme, canvas] of Object.entries({ dark: '29, 29, 29', light: '255, 255, 255' })) {
    await host.setTheme(theme);
    await expect
      .poll(() => body.evaluate((element) => getComputedStyle(element).backgroundColor))
      .toBe(`rgb(${canvas})`);
    const found = await body.evaluate(async () => (await window.axe.run()).violations);
    expect(found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
});

test('an outfit is kept by keyboard, in a host that loads nothing from the studio', async () => {
  const input = { name: 'Mara', outfit: '<b>Rain</b>' };
  const { frame } = await open('create_character_reference', input, { loadsPictures: false });
  await sees(frame, '99 credits available');
  await expect.poll(() => shownWidths(frame)).toEqual([512]);

  await button(frame, 'Keep option 1 of Mara · <b>Rain</b>').press('Enter');
  await expect.poll(() => frame.locator(':focus').textContent()).toBe('✓ Kept');
  await sees(frame, 'Option 1 is kept for Mara · <b>Rain</b>.');
  expect(await mara()).toMatchObject({
    referenceImageUri: '',
    outfits: [{ referenceImageUri: expect.stringMatching(/^asset:/) }],
  });
});

test('another is paid for once, after a double click and after a lost answer', async () => {
  const host = await open('create_character_reference', { name: 'Mara' });
  await host.frame.getByRole('textbox').fill('Smiling');
  await button(host.frame, 'Draw another · 1 credit').dblclick({ delay: 300 });
  await sees(host.frame, 'Option 2');
  expect(host.context).toContain('bought another option for Mara, for 1 credit');

  host.loses = 'create_candidates';
  await button(host.frame, ANOTHER).click();
  await sees(host.frame, 'No answer came from the studio.');
  await button(host.frame, 'Try again · 1 credit').click();
  await sees(host.frame, 'Option 3');
  expect(await agent.wallet()).toEqual({ available: 97, held: 0, spent: 3 });
  const { candidates } = await agent.call('list_candidates', { seriesId, details: true });
  expect(candidates[0].prompt).toContain('Smiling');
});

test('an open job turns into its picture, and a 402 leads to a request for credits', async () => {
  const { id: model, priceCredits } = (await agent.call('list_models')).models.find(
    ({ provider }) => provider === 'openai',
  );
  const budget = { keyId: agent.keyId, period: 'total', limitCredits: priceCredits };
  await studio.server.admin.call('set_budget', budget);
  const release = openai.hold();
  const host = await open('create_character_reference', { name: 'Mara', model, waitSeconds: 0 });
  await sees(host.frame, /^\d+ credits? held$/);
  await sees(host.frame, /^0 credits available/);
  release();
  await sees(host.frame, 'Option 1');

  await button(host.frame, ANOTHER).click();
  await sees(host.frame, /has 0 left\. Nothing was bought\./);
  await button(host.frame, 'Ask for credits').click();
  await button(host.frame, 'Open the request').click();
  const { requests } = await agent.call('get_balance');
  expect(requests).toMatchObject([{ credits: priceCredits, status: 'pending' }]);
  await expect.poll(() => host.links).toEqual([requests[0].approveUrl]);
  expect(openai.bill).toHaveLength(1);
});

test('the button shows the price with its input, and no more is paid', async () => {
  const model = 'gpt-image-2.6-flare';
  const [{ image }] = (await agent.call('create_candidates', { seriesId, subject })).jobs;
  const { frame } = await open('create_candidates', { subject, model, like: image.uri });
  await button(frame, 'Draw another · 5 credits').waitFor();
  await frame.getByRole('textbox').fill('青'.repeat(3000));
  await studio.server.admin.call('save_model', { id: model, priceCredits: 30 });
  await button(frame, 'Draw another · 6 credits').click();
  await sees(frame, 'The price is now 33 credits. Nothing was bought.');
  await button(frame, 'Draw another · 33 credits').click();
  await expect.poll(async () => (await agent.wallet()).spent).toBe(1 + 5 + 33);
});

test("a shot's frame is kept in its episode", async () => {
  const shots = [{ action: 'Mara waits.', cast: [{ name: 'Mara' }] }];
  const { scenes } = await agent.call('save_episode', {
    seriesId,
    title: 'Pilot',
    scenes: [{ heading: 'EXT. PIER - DAY', shots }],
  });
  const { frame } = await open('create_candidates', {
    subject: { kind: 'shot', id: scenes[0].shots[0].id },
  });
  await button(frame, 'Keep option 1 of Shot 1.1').click();
  await button(frame, 'Kept: option 1 of Shot 1.1').waitFor();
  const episode = await agent.call('get_episode', { seriesId });
  expect(episode.scenes[0].shots[0].frameStatus).toBe('current');
});

test('a key that only reads sees the candidates, and no button that it cannot use', async () => {
  await agent.call('create_candidates', { seriesId, subject });
  const { key } = await studio.server.admin.newKey(['read'], agent.workspaceId);
  const { frame } = await open('list_candidates', {}, { key });
  await sees(frame, '99 credits available');
  await sees(frame, 'Option 1');
  expect(await button(frame, /^(Keep|Draw)/).count()).toBe(0);
});
