import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { startServer } from '../e2e/server';
import { startStudio } from '../support/studio';
import { seedHistory } from './history';
import { median, report } from './measure';
import { withPage } from './page';

/** 2,400 px a second at 60 frames: a brisk turn of the wheel. */
const PIXELS_A_FRAME = 40;
let server, flowId;

beforeAll(async () => {
  const app = await startStudio({}, { dispatch: false });
  ({ flowId } = await seedHistory(app, 100_000));
  await app.db.$executeRaw`VACUUM (ANALYZE)`;
  await app.close();
  server = await startServer({ storage: app.storage });
});
afterAll(() => server.stop());

/** In the page: how long each of 600 frames takes. */
async function frameTimes(pixels: number) {
  const nextFrame = () => new Promise<number>(requestAnimationFrame);
  const times = [await nextFrame()];
  while (times.length <= 600) {
    scrollBy(0, pixels);
    times.push(await nextFrame());
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

test.skipIf(!inject('chromiumPath'))('a cast of 500 with 5,000 candidates', () =>
  withPage(`${server.url}/series/${flowId}/cast`, async (page) => {
    const pictures = [];
    page.on('request', (request) => {
      if (request.url().includes('/api/images/')) pictures.push(new URL(request.url()));
    });
    await page.getByRole('list', { name: 'Characters' }).locator('img').first().waitFor();
    const still = median(await page.evaluate(frameTimes, 0));
    const moving = await page.evaluate(frameTimes, PIXELS_A_FRAME);

    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(500 * PIXELS_A_FRAME);
    expect(new Set(pictures.map(({ search }) => search))).toEqual(new Set(['?w=320']));
    const mean = moving.reduce((sum, ms) => sum + ms) / moving.length;
    const late = moving.filter((ms) => ms > 1.5 * still).length;
    report(
      'A frame while scrolling the cast',
      `${(mean / still).toFixed(2)}x a still one, ${late} of ${moving.length} late, longest ${Math.max(...moving).toFixed(0)} ms`,
    );
  }),
);
