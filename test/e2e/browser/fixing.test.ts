import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { startOpenAiDouble } from '../../doubles/openai';
import { hasLikenessModel, LIKENESS_ENV } from '../../support/likeness';
import { frameOf, sketchedCast, uploadBytes } from '../../support/sketched-cast';
import { button, generateButton, loseAnswers, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const openAi = await startOpenAiDouble();
afterAll(() => openAi.stop());
beforeEach(() => openAi.reset());

/** The first score waits for the model to load. */
const MEASURED = { timeout: 60_000 };

const mark = (within, words) => within.getByRole('img', { name: new RegExp(`Mara.?: ${words}`) });
const tiles = (page, list) => page.getByRole('list', { name: list }).getByRole('listitem');
const priceOn = async (locator) => Number(/(\d+) credit/.exec(await locator.innerText())[1]);

/** A series whose shots show Mara, and keep these frames. */
async function seriesWith(studio, frames: (Buffer | undefined)[]) {
  const { admin } = studio.server;
  const series = await studio.newSeries({ characters: await sketchedCast(admin) });
  const seriesId = series.flowId;
  const shots = frames.map(() => ({ action: 'Mara waits.', cast: [{ name: 'Mara' }] }));
  const saved = await admin.call('save_episode', { seriesId, title: 'Pilot', scenes: [{ shots }] });
  const { episodeId } = saved;
  const ids = saved.scenes[0].shots.map(({ id }) => id);
  for (const [index, id] of ids.entries()) {
    if (!frames[index]) continue;
    const subject = { kind: 'shot', id };
    const frameUri = await uploadBytes(admin, frames[index], { seriesId, subject });
    await admin.call('save_episode', { seriesId, episodeId, shots: [{ id, frameUri }] });
  }
  const boardPath = `/series/${seriesId}/episodes/${episodeId}`;
  return {
    seriesId,
    boardPath,
    shotPath: `${boardPath}?shot=${ids[0]}`,
    wallPath: `${series.maraPath}?view=wall`,
    prices: async () =>
      (await admin.call('list_jobs', { seriesId })).jobs.map((job) => job.priceCredits),
    keptUris: async () =>
      (await admin.call('get_episode', { seriesId })).scenes[0].shots.map((shot) => shot.frameUri),
  };
}

describe.skipIf(!hasLikenessModel)('with the likeness model', () => {
  const studio = studioInBrowser(() => ({ env: { ...openAi.env, ...LIKENESS_ENV } }));

  it('finds a drifted frame and fixes it', async () => {
    const { shotPath, prices, keptUris } = await seriesWith(studio, [undefined]);
    const drawn = [await frameOf(['Stranger']), await frameOf(['Mara'])];
    openAi.draw = async () => drawn.shift();
    const page = await studio.open(shotPath);
    await generateButton(page).click();
    await mark(tiles(page, 'Candidates'), 'drifted').waitFor(MEASURED);
    await button(page, 'Keep option 1').click();
    await expect.poll(keptUris).not.toEqual(['']);
    const before = await keptUris();
    await sees(page.getByRole('region', { name: 'Frame' }), /has drifted in the kept frame/);
    await button(page, /^Fix to model · /).waitFor();
    await expectUsable(page, 'drift-notice');

    await button(page, 'Enlarge option 1').click();
    const verdict = page.getByRole('region', { name: 'Likeness' });
    await button(verdict, 'Mark on model').click();
    await sees(verdict, /Set by .*Measured: drifted/);
    await page.keyboard.press('u');
    await button(verdict, 'Mark on model').waitFor();
    await button(verdict, 'Compare with the reference of Mara').click();
    const fix = button(page, /^Fix to model · \d+ credits$/);
    const price = await priceOn(fix);
    await expectUsable(page, 'drifted');
    expect(openAi.bill).toHaveLength(1);

    const sent = page.waitForRequest('**/fix_candidates');
    await fix.dblclick();
    expect((await sent).postDataJSON().maxCredits).toBe(price);
    await button(page, 'See the fix, option 2').click();
    await verdict.getByText('On model', { exact: true }).waitFor(MEASURED);
    expect(await prices()).toEqual([price, expect.any(Number)]);
    expect(openAi.bill[1].prompt).toContain('correct above all: Mara.');
    expect(await keptUris()).toEqual(before);

    await page.keyboard.press('k');
    await expect.poll(keptUris).not.toEqual(before);
    await page.keyboard.press('Escape');
    await button(page, /^Sort:/).click();
    await page.getByRole('menuitemradio', { name: 'Drifted first' }).click();
    await mark(tiles(page, 'Candidates').first(), 'drifted').waitFor();
    await button(page, 'Select to fix').click();
    await sees(page, '1 left out. A fix has arrived already.');
    await expectUsable(page, 'marks');
  });

  it('fixes the drifted frames of the wall at one price, once, and the board offers them', async () => {
    const frames = await Promise.all(
      ['Mara', 'Stranger', 'Stranger'].map((one, seed) => frameOf([one], seed)),
    );
    const { wallPath, boardPath, prices, keptUris } = await seriesWith(studio, frames);
    const before = await keptUris();
    openAi.draw = () => frameOf(['Mara'], 9);
    const page = await studio.open(wallPath);
    await page.getByText(/^3 pictures · 2 drifted, shown first$/).waitFor(MEASURED);
    await mark(tiles(page, 'Every picture').last(), 'on model').waitFor();
    await button(page, 'Select to fix').click();
    const fix = button(page, /^Fix 2 to model · \d+ credits$/);
    const total = await priceOn(fix);
    await expectUsable(page, 'wall-selection');

    openAi.hold();
    await fix.dblclick();
    await sees(page, 'Being fixed…');
    await page.goto(`${boardPath}?show=drifted`);
    await sees(page, '2 left out. A fix is being drawn.');
    await expectUsable(page, 'board-drifted');
    openAi.release();
    await button(page, 'Keep 2 redrawn frames').waitFor();
    expect(await prices()).toEqual([total / 2, total / 2]);
    expect(await keptUris()).toEqual(before);

    await page.goto(wallPath);
    await button(page, 'See the fix of Shot 1.2, Pilot').click();
    await button(page, 'Keep').click();
    await expect.poll(keptUris).not.toEqual(before);
    await expectUsable(page, 'wall-fix');
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(keptUris).toEqual(before);
  });
});

describe('without the likeness model', () => {
  const studio = studioInBrowser(() => ({ env: openAi.env }));

  it('says so once, and still fixes: nothing on a 402, and once after a lost answer', async () => {
    const frames = await Promise.all([1, 2].map((seed) => frameOf(['Stranger'], seed)));
    const { seriesId, wallPath, prices } = await seriesWith(studio, frames);
    const setBudget = (limitCredits) =>
      studio.server.admin.call('set_budget', { flowId: seriesId, period: 'day', limitCredits });
    const page = await studio.open(wallPath);
    await page.getByRole('link', { name: 'Install the free model' }).waitFor();
    await button(page, 'Select to fix').click();
    await button(page, 'Select all').click();
    const fix = button(page, /^Fix 2 to model · \d+ credits$/);
    const total = await priceOn(fix);
    await expectUsable(page, 'wall-unmeasured');

    await setBudget(total - 1);
    await fix.click();
    await sees(page.getByRole('dialog', { name: 'Over budget' }), 'Nothing was bought.');
    await page.keyboard.press('Escape');
    expect(await prices()).toEqual([]);

    await setBudget(10 * total);
    await loseAnswers(page, 'fix_candidates', 1);
    await fix.click();
    await button(page, 'See the fix of Shot 1.2, Pilot').waitFor();
    await page.getByRole('region', { name: 'Fix to model' }).waitFor({ state: 'detached' });
    expect(await prices()).toEqual([total / 2, total / 2]);
  });
});
