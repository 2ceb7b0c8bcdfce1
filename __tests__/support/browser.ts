import { afterAll, afterEach, describe, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import { onPath } from './processes.js';

const executablePath = onPath('chromium', 'chromium-browser', 'google-chrome');

export const hasChromium = executablePath !== undefined;

export const inChromium = (title, tests) =>
  (hasChromium ? describe : describe.skip)(`${title} (needs Chromium on PATH)`, tests);

let browser;
const opened = [];

afterEach(async () => {
  for (const { page, problems } of opened.splice(0)) {
    await page.close();
    expect(problems).toEqual([]);
  }
});
afterAll(() => browser?.close());

/** The test fails if the page logs an error, opens a dialog or asks for anything but itself; one that `roams` may go to others. */
export async function openPage(url, { roams = false, ...options } = {}) {
  browser ??= await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const problems = [];
  opened.push({ page, problems });
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => problems.push(error.message));
  // A form that is turned down has a status of 4xx, which Chromium logs.
  page.on(
    'console',
    (message) => (roams && /status of 4\d\d/.test(message.text())) || problems.push(message.text()),
  );
  page.on('dialog', (dialog) => problems.push(dialog.message()));
  page.on('request', (request) => {
    if (request.url() !== url.split('#')[0] && !(roams && request.isNavigationRequest()))
      problems.push(request.url());
  });
  await page.goto(url);
  return page;
}

/** The text of what `selector` finds, once there is any, each on one line. */
export async function textsOf(page, selector) {
  await page.locator(selector).first().waitFor({ state: 'attached' });
  const texts = await page.locator(selector).allTextContents();
  return texts.map((text) => text.replace(/\s+/g, ' ').trim());
}
