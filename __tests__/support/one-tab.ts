// For a file that opens many pages that need no cookies: a new tab costs twice what a page does.
import { afterAll, afterEach, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import { onPath } from './processes.js';

let browser, tab, address;
const problems = [];

afterEach(async () => {
  await tab?.goto('about:blank');
  expect(problems.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

async function newTab(options) {
  const executablePath = onPath('chromium', 'chromium-browser', 'google-chrome');
  browser ??= await chromium.launch({ executablePath });
  const page = await browser.newPage(options);
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on('dialog', (dialog) => problems.push(dialog.message()));
  page.on('request', (request) => request.url() === address || problems.push(request.url()));
  return page;
}

/** Like `openPage`, and as strict, but it replaces the page that was open. Other `options` take a new tab. */
export async function showPage(
  url,
  { viewport = { width: 1280, height: 800 }, colorScheme = 'light', ...options } = {},
) {
  const page = Object.keys(options).length > 0 ? await newTab(options) : (tab ??= await newTab());
  // An address that differs only after "#" would not load the page afresh.
  if (page.url() !== 'about:blank') await page.goto('about:blank');
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme });
  [address] = url.split('#');
  await page.goto(url);
  return page;
}
