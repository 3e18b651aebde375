import { expect, it } from 'vitest';
import { button, field, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();
const call = (name, input) => studio.server.admin.call(name, input);

it('casts a shot as it is typed, and mends or settles a note on its card', async () => {
  const { flowId: seriesId } = await studio.newSeries({
    characters: [
      { name: 'Mara', visualDescription: 'A tall woman.' },
      { name: 'Pim', visualDescription: 'A boy.' },
      { name: 'Teo', visualDescription: 'An old man.' },
    ],
  });
  const shots = [
    { action: 'Mara waves.', cast: [{ name: 'Teo' }] },
    { action: 'Teo and Pim eat.' },
    { action: 'He coughs.' },
  ];
  const { episodeId } = await call('save_episode', { seriesId, scenes: [{ shots }] });
  const read = () => call('get_episode', { seriesId, episodeId });
  const casts = async () =>
    (await read()).scenes[0].shots.map(({ cast }) => cast.map(({ name }) => name).join());
  const page = await studio.open(`/series/${seriesId}/episodes/${episodeId}`);
  await sees(page, /Shot 1\.1: The action shows Mara/);
  await expectUsable(page, 'cast notes');

  await button(page, /^Cast Mara/).click();
  await button(page, 'Shot 1.3 is right as it is').click();
  await expect.poll(async () => (await read()).notes).toEqual([]);
  await page.getByRole('link', { name: /^Shot 1\.3/ }).press('a');
  await field(page, 'Action').fill('Mara hands Pim the lantern.');
  await expect.poll(casts).toEqual(['Mara', 'Teo,Pim', 'Teo', 'Mara,Pim']);
  await sees(page, /Mara.{0,2}, .?Pim/);
});
