import { expect, it } from 'vitest';
import { STYLES } from '@/lib/rules/styles';
import { picture } from '../../doubles/pictures';
import { button, field, generateButton, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();
const call = (name, input) => studio.server.admin.call(name, input);
const option = (page, name) => page.getByRole('radio', { name, exact: true });
const wordingOf = (name) => STYLES.find((style) => style.name === name).visualStyle;
const seriesIn = (page) => call('get_flow', { flowId: page.url().match(/series\/([^/]+)/)[1] });

it('shows the frame, a candidate and the price without scrolling, and sets the camera from pictures', async () => {
  const { flowId: seriesId } = await studio.newSeries();
  const { episodeId, scenes } = await call('save_episode', {
    seriesId,
    title: 'Pilot',
    scenes: [{ shots: [{ action: 'Mara waits.', camera: 'CU, handheld' }] }],
  });
  const { id } = scenes[0].shots[0];
  await call('create_candidates', { seriesId, subject: { kind: 'shot', id }, count: 2 });
  const page = await studio.open(`/series/${seriesId}/episodes/${episodeId}?shot=${id}`, {
    viewport: { width: 1280, height: 720 },
  });
  const frame = page.getByRole('img', { name: 'Option 2 for shot 1.1' });
  for (const [aspectRatio, longSide] of [
    ['16:9', 'width'],
    ['9:16', 'height'],
  ]) {
    await call('save_flow', { flowId: seriesId, aspectRatio });
    await expect.poll(async () => (await frame.boundingBox())[longSide]).toBeGreaterThan(550);
    for (const part of [frame, generateButton(page), button(page, 'Keep option 1')]) {
      const { y, height } = await part.boundingBox();
      expect(y + height).toBeLessThan(720);
    }
  }
  await button(page, 'Enlarge option 1').focus();
  await sees(page.getByRole('region', { name: 'Frame' }), 'Not kept · option 1');

  const camera = () => field(page, 'Camera').inputValue();
  await button(page, 'Size Close-up').press('Enter');
  await option(page, 'Close-up').press('ArrowLeft');
  await option(page, 'Medium close-up').and(page.locator(':focus')).press('Enter');
  await button(page, 'Angle Any').click();
  await option(page, 'Low angle').click();
  await expect.poll(camera).toBe('Medium close-up, low angle, handheld');
  await page.keyboard.press('Control+z');
  await expect.poll(camera).toBe('Medium close-up, handheld');
  await button(page, 'Size Medium close-up').click();
  await option(page, 'Title card').click();
  await generateButton(page).waitFor({ state: 'detached' });
  await button(page, 'Size Title card').click();
  await option(page, 'Wide').click();
  await expect.poll(camera).toBe('Wide, handheld');
  await field(page, 'Camera').fill('OTS');
  await button(page, 'Framing Over the shoulder').click();
  await expectUsable(page, 'an upright shot, choosing a framing');
});

it('makes a series with a shape and a style from a picture, and changes the style with Undo', async () => {
  const page = await studio.open('/');
  await button(page, 'New series').click();
  await option(page, '9:16').click();
  await option(page, 'Linocut').click();
  const file = { name: 'mine.png', mimeType: 'image/png', buffer: await picture('mine') };
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
  await page.getByRole('img', { name: 'The style picture' }).waitFor();
  await field(page, 'Name').fill('Tides');
  await button(page, 'Create series').click();
  await page.waitForURL(/\/cast$/);
  const made = { aspectRatio: '9:16', visualStyle: '', styleImageUri: expect.stringMatching(/./) };
  expect(await seriesIn(page)).toMatchObject(made);

  await page.getByRole('link', { name: 'Settings' }).click();
  await option(page, 'Clay').click();
  await expect
    .poll(() => seriesIn(page))
    .toMatchObject({ visualStyle: wordingOf('Clay'), styleImageUri: '' });
  await page.keyboard.press('Control+z');
  await expect.poll(() => seriesIn(page)).toMatchObject(made);
});

it('asks after a first import, keeps the choice over a skip and a reload, and undoes it', async () => {
  const { flowId, read } = await studio.newSeries({ characters: [] });
  const page = await studio.open(`/series/${flowId}/cast`);
  await button(page, 'Import').click();
  await field(page, 'Or paste a script or a list').fill('Name\tLook\nMara\tA blue coat');
  await button(page, 'Preview').click();
  await button(page, 'Import 1').click();
  await option(page, 'Pencil').click();
  await expectUsable(page, 'the question about the style');
  await page.reload();
  await button(page, 'Skip for now').click();
  await button(page, 'Choose a style').click();
  await option(page, '1:1').click();
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await read()).toMatchObject({ aspectRatio: '1:1', visualStyle: wordingOf('Pencil') });
  await page.keyboard.press('Control+z');
  await button(page, 'Choose a style').waitFor();
  await expect
    .poll(read)
    .toMatchObject({ aspectRatio: '16:9', visualStyle: '', characters: [{ name: 'Mara' }] });
});
