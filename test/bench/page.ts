import { chromium, type Page } from 'playwright-core';
import { expect, inject } from 'vitest';
import { QUIET_FLAGS, signIn } from '../e2e/browser/browser';
import { median, report } from './measure';

/** 2,400 px a second at 60 frames: a brisk turn of the wheel. */
const PIXELS_A_FRAME = 40;

/** The administrator's tab at that address, in a browser of its own. */
export async function withPage(url: string, work: (page: Page) => Promise<void>) {
  const browser = await chromium.launch({
    executablePath: inject('chromiumPath'),
    args: QUIET_FLAGS,
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    await signIn(page);
    await work(page);
  } finally {
    await browser.close();
  }
}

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

/** Compares the frames of a scrolling page with those of the still one. */
export async function reportScrolling(page: Page, what: string) {
  const still = median(await page.evaluate(frameTimes, 0));
  const moving = await page.evaluate(frameTimes, PIXELS_A_FRAME);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(500 * PIXELS_A_FRAME);
  const mean = moving.reduce((sum, ms) => sum + ms) / moving.length;
  const late = moving.filter((ms) => ms > 1.5 * still).length;
  report(
    what,
    `${(mean / still).toFixed(2)}x a still one, ${late} of ${moving.length} late, longest ${Math.max(...moving).toFixed(0)} ms`,
  );
}
