import { expect, it } from 'vitest';
import { button, field, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

const draw = (seriesId) =>
  studio.server.admin.call('create_character_reference', { seriesId, name: 'Mara' });

it('leads from an agent’s edit to its change set, undoes it and says what stays', async () => {
  const { flowId, read } = await studio.newSeries();
  const { referenceUri } = await draw(flowId);
  const [mara] = (await read()).characters;
  const agent = await studio.server.admin.newKey(['read', 'write']);
  const say = (save) => agent.call('save_flow', { flowId, conversation_id: 'chat-1', ...save });
  const page = await studio.open(`/series/${flowId}/settings`);
  await Promise.all([page.waitForResponse('/api/events'), page.reload()]);
  await say({ visualStyle: 'Loose ink', characters: [{ name: 'Pim' }] });
  await expect.poll(() => field(page, 'Visual style').inputValue()).toBe('Loose ink');
  await field(page, 'Visual style').fill('Loose ink on rice paper');
  await sees(page, /^\s*Saved$/);
  const visualDescription = mara.visualDescription.replace('short black', 'long silver');
  await say({ characters: [{ name: 'Mara', visualDescription, referenceImageUri: referenceUri }] });

  await button(page, 'Review').click();
  const set = page.getByRole('listitem', { name: 'Test agent made 2 changes in one conversation' });
  await sees(set.getByRole('insertion'), 'long silver');
  await set.getByRole('img', { name: 'After' }).waitFor();
  await button(set, 'Undo').click();
  await sees(
    set,
    '“Visual style” of the series stays as it is, because it has been changed since.',
  );
  expect(await read()).toMatchObject({
    visualStyle: 'Loose ink on rice paper',
    characters: [mara],
  });
  await expectUsable(page, 'history');

  await button(set, 'Show its 2 versions').click();
  await button(set, 'Restore version 2').click();
  await button(page, 'Restore').click();
  await sees(page.getByRole('heading'), 'restored version 2');
  expect(await read()).toMatchObject({
    visualStyle: 'Loose ink',
    characters: [mara, { name: 'Pim' }],
  });
});

it('merges two tabs’ fields live, and keeps both sides of their clash', async () => {
  const { flowId, read } = await studio.newSeries();
  const mine = await studio.open(`/series/${flowId}/settings`);
  const theirs = await studio.open(`/series/${flowId}/settings`);
  const held = [];
  await mine.route('**/api/v1/save_flow', (route) => held.push(route), { times: 2 });
  await field(mine, 'Name').fill('Night Harbour');
  await field(mine, 'Visual style').fill('Ink.');
  await field(theirs, 'Visual style').fill('Chalk.');
  await sees(theirs, /^\s*Saved$/);
  await expect.poll(() => held.length).toBe(2);
  await Promise.all(held.map((route) => route.continue()));
  await sees(mine.getByRole('alert'), 'Chalk.');
  await button(mine, 'Keep both').click();
  await expect.poll(() => field(theirs, 'Visual style').inputValue()).toBe('Ink.\n\nChalk.');
  await expect.poll(() => field(theirs, 'Name').inputValue()).toBe('Night Harbour');
  expect(await read()).toMatchObject({ name: 'Night Harbour', visualStyle: 'Ink.\n\nChalk.' });
});

it('duplicates and archives a series, finds it by keyboard, and restores it', async () => {
  await studio.newSeries({
    name: 'Dunes',
    characters: [{ name: 'Ysolde', aliases: ['Großfürstin'] }],
  });
  const page = await studio.open('/?q=Dunes');
  await button(page, 'More for Dunes').click();
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Archive series').click();
  await sees(page, 'This series is archived');
  expect(await field(page, 'Name').isEditable()).toBe(false);

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('GROSSFÜR');
  await page.getByRole('option', { name: /Ysolde.*Dunes \(copy\).*Archived/ }).waitFor();
  await expectUsable(page, 'search');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.waitForURL(/character_/);
  await button(page, 'Restore series').click();
  await page.getByText('This series is archived').waitFor({ state: 'detached' });

  await button(page, 'Search').click();
  await page.getByRole('combobox').fill('archi');
  await page.keyboard.press('Enter');
  await sees(page, 'Nothing is archived');
});
