// Using the dashboard's pages in a browser.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from '@jest/globals';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export function handsOn(page) {
  const field = (label) => page.getByLabel(label, { exact: true });
  return {
    field,
    link: (name) => page.getByRole('link', { name, exact: true }).first().click(),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    async fill(values) {
      for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    },
  };
}

/** Calls `look` on each page that links lead to. */
export async function crawl(page, url, look) {
  const paths = new Set(['/agents']);
  for (const path of paths) {
    expect([path, (await page.goto(url + path)).status()]).toEqual([path, 200]);
    await look(path);
    for (const href of await page
      .locator('a[href^="/"]')
      .evaluateAll((links) => links.map((link) => link.getAttribute('href'))))
      if (href !== '/') paths.add(href.split(/[?#]/)[0]);
  }
  return [...paths];
}

/** The fields of each form that changes something and can be sent. */
export async function formsOn(page) {
  const found = await page.locator('form[method=post]:not([action])').evaluateAll((forms) =>
    forms.map((form) => {
      const button = form.querySelector('button:enabled');
      const data = [...new FormData(form, button)].map(([name, value]) => [
        name,
        typeof value === 'string' ? value : '',
      ]);
      return button && data;
    }),
  );
  return found.filter(Boolean);
}

export async function accessibilityFaultsOn(page) {
  await page.evaluate(AXE);
  // Describing all that passed would be slow.
  const violations = await page.evaluate(
    "axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)",
  );
  return violations.map((each) => `${each.id}: ${each.nodes[0].html}`);
}
