import { expect, test } from 'vitest';
import { paths } from '@/lib/client/paths';
import { button, field, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

const SCRIPT = `INT. INN - NIGHT

MARA (30s, black hair, a yellow rain jacket, rubber boots, round glasses) carries a brass lantern. She is soaked.

MARA
A room, please.

Mara sets the lantern down.

INT. BEDROOM - LATER

Mara, now in a blue kimono, sits.
`;

test('a creator accepts an outfit and a prop, ends a condition, and sees the everyday clothes', async () => {
  const page = await studio.open('/');
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').click();
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'Inn.fountain', mimeType: 'text/plain', buffer: Buffer.from(SCRIPT) });
  await sees(dialog, '1 outfit and 1 prop can be added');
  await button(dialog, 'See the wardrobe').click();
  for (const name of ['Kimono', 'Lantern']) await dialog.getByRole('checkbox', { name }).check();
  await dialog.getByText('new', { exact: true }).nth(1).waitFor();
  await expectUsable(page, 'suggested outfits and props');
  await button(dialog, 'Import').click();
  await page.waitForURL(/episodes\/episode_/);
  await button(page, 'Skip for now').click();

  const [seriesId] = /flow_\w+/.exec(page.url());
  const { admin } = studio.server;
  const { characters } = await admin.call('get_flow', { flowId: seriesId });
  const { episodeId, scenes } = await admin.call('get_episode', { seriesId });
  expect(scenes[1].shots[0].cast).toEqual([{ name: 'Mara', outfit: 'Kimono' }]);

  await page.goto(
    new URL(paths.episode(seriesId, episodeId, { shot: scenes[0].shots[1].id }), page.url()).href,
  );
  const end = button(page, /^End “soaked” for Mara/);
  await end.waitFor();
  await expectUsable(page, 'a condition');
  await end.click();
  await end.waitFor({ state: 'detached' });
  await expect.poll(() => field(page, 'Direction').inputValue()).toBe('Mara is dry.');
  await page.keyboard.press('Control+z');
  await end.waitFor();

  await page.goto(new URL(paths.entry(seriesId, characters[0].id), page.url()).href);
  const clothes = page.getByRole('region', { name: 'Everyday clothes' });
  await sees(clothes, 'round glasses');
  expect(await clothes.getByRole('listitem').allInnerTexts()).toEqual([
    'a yellow rain jacket',
    'rubber boots',
  ]);
  await expectUsable(page, 'everyday clothes');
});
