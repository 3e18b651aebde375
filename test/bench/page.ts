import { chromium, type Page } from 'playwright-core';
import { inject } from 'vitest';
import { QUIET_FLAGS, signIn } from '../e2e/browser/browser';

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
