import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { inChromium, textsOf } from '../../support/browser.js';
import { agent, BAD, blockOnFirstFlip, echoScenario, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { startModel } from '../../support/models/models.js';
import { showPage } from '../../support/one-tab.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';
import { breakAgent, edit, scaffolded } from '../../support/starter.js';

blockOnFirstFlip();

const PHONE = { viewport: { width: 360, height: 700 } };

async function reportOn(repo, args = [], env = {}) {
  return (await reviewWithCli(repo, ['--html', join(newFolder(), 'a report.html'), ...args], env))
    .review;
}

const focused = (page) =>
  page.evaluate(() => document.activeElement.textContent || document.activeElement.type);
const showing = (page, name) => page.locator('h2', { hasText: name }).waitFor();

inChromium('the report on a broken starter agent', () => {
  let review;
  beforeAll(async () => {
    const repo = await scaffolded();
    breakAgent(repo);
    edit(repo, 'agent.mjs', 'Order ${id} is', 'Your order ${id} is');
    review = await reportOn(repo);
  });

  test('a finding’s link opens on its cause, with both sides', async () => {
    const page = await showPage(review.findings[0].deep_link);
    expect(await textsOf(page, 'h1')).toEqual([
      'Dystopic Blocked: 1 of 4 scenarios regressed — head makes a banned call to refund_order',
    ]);
    expect(await textsOf(page, '.pair.alike .step.head')).toEqual([
      'headUserPlease refund order 1002.',
      expect.stringMatching(/get_order.*"order_id": "1002".*"age_days": 45/),
    ]);
    expect(await textsOf(page, '#divergence + .pair .step')).toEqual([
      'basenothing here',
      expect.stringMatching(/^headTool refund_orderchanged the world.*"refunded"/),
    ]);
    expect(await textsOf(page, 'tbody tr')).toEqual([
      expect.stringMatching(
        /^does not call refund_order constraint✓ passed✗ failedrefund_order was called/,
      ),
      'says "30 days" ✓ passed✗ failedno reply contains "30 days"',
      'order.1002',
      'status"delivered"unchanged"refunded"',
    ]);
    expect(await textsOf(page, '.excerpt .step')).toEqual(
      await textsOf(page, '#divergence + .pair .step'),
    );
    for (const part of ['h1', '.excerpt']) {
      const { y, height } = await page.locator(part).boundingBox();
      expect([part, y >= 0 && y + height < 800]).toEqual([part, true]);
    }
    const [base, head] = await Promise.all(
      ['base', 'head'].map((side) => page.locator(`#divergence + .pair .${side}`).boundingBox()),
    );
    expect([head.y, head.x > base.x + base.width]).toEqual([base.y, true]);
  });

  test('the list has a dot for each trial, and can be filtered', async () => {
    const page = await showPage(review.report_url);
    const { base, head } = review.cases.find(({ change }) => change === 'regressed');
    const dots = (kind) => page.locator('nav li').first().locator(`.dot.${kind}`).count();
    expect([await dots('pass'), await dots('fail')]).toEqual([base.trials, head.trials]);
    await page.getByRole('button', { name: 'passed 3' }).click();
    await page.getByText('3 of 3').waitFor();
    await page.getByRole('searchbox').fill('ORDER st');
    await page.getByText('1 of 1').waitFor();
    expect(await textsOf(page, 'nav .name')).toEqual(['order-status']);
  });

  test('with only wording to differ, that is the divergence', async () => {
    const page = await showPage(`${review.report_url}#case=order-status`);
    await showing(page, 'order-status');
    expect(await textsOf(page, 'h4')).toEqual(['Turn 1', 'Turn 2']);
    expect(await textsOf(page, '#divergence + .pair .head mark')).toEqual(['Your', 'order']);
  });

  test('it works by keyboard', async () => {
    const page = await showPage(review.report_url);
    await textsOf(page, '.conversation');
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'Enter', 'Tab', 'Tab', 'ArrowRight');
    expect(await page.locator('[name=head]:checked').getAttribute('aria-label')).toBe(
      'Trial 2, failed',
    );
    await press('Tab', 'Enter');
    expect(await focused(page)).toBe('Call that failed the check');
    await press('j');
    await showing(page, 'refund-granted');
    await press('/', 'u', 'n', 'k');
    await page.getByText('1 of 1').waitFor();
    await press('Tab', 'Tab', 'Tab', 'Tab', 'Enter');
    await showing(page, 'unknown-order');
    expect(await focused(page)).toContain('unknown-order');
  });

  test('on a phone it fits, and leads from the list to a case and back', async () => {
    const page = await showPage(review.report_url, PHONE);
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect([await overflow(), await page.locator('main').isVisible()]).toEqual([0, false]);
    await page.getByRole('link', { name: 'refund-denied' }).click();
    await page.locator('#divergence').waitFor();
    expect([await overflow(), await page.locator('nav').isVisible()]).toEqual([0, false]);
    await page.getByRole('link', { name: 'All scenarios' }).click();
    await page.locator('nav').waitFor();
  });

  test.each([
    ['light', 'rgb(255, 255, 255)', {}],
    ['dark', 'rgb(15, 19, 24)', {}],
    ['dark', 'rgb(15, 19, 24)', PHONE],
  ])('in %s colours, axe finds nothing', async (colorScheme, background, options) => {
    const page = await showPage(review.findings[0].deep_link, { colorScheme, ...options });
    await textsOf(page, '#divergence');
    await page.evaluate(
      readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'),
    );
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      background,
    );
  });

  test('without JavaScript it still has the verdict, the list and the worst finding', async () => {
    const page = await showPage(review.report_url, { javaScriptEnabled: false });
    expect(await page.locator('nav li').count()).toBe(4);
    expect(await page.locator('.finding').textContent()).toContain('refund_order was called');
  });
});

inChromium('the report', () => {
  test('shows markup as text, wherever it comes from, and no secret', async () => {
    const nasty = '</script><!--<img src=x onerror=alert(1)> #&=+% é\u2028';
    const secret = 'sk-not-for-any-page';
    const repo = pullRequestRepo(
      project({
        tools: [{ name: 'note', response: nasty }],
        scenarios: [echoScenario('one'), echoScenario(nasty)],
      }),
      {
        'agent.mjs': agent(`await callTool('note', { [said]: process.env.OPENAI_API_KEY });
          if (said === 'one') return 'echo one';
          throw new Error(said);`),
      },
    );
    const review = await reportOn(repo, ['--branch', nasty], { OPENAI_API_KEY: secret });
    const page = await showPage(review.findings[0].deep_link, PHONE);
    const shown = nasty.trim();
    expect(await textsOf(page, '.on-case h2 bdi')).toEqual([shown]);
    expect(await textsOf(page, '.conversation .step.error')).toEqual([
      expect.stringContaining(shown),
    ]);
    expect(await textsOf(page, '.conversation .step.call')).toEqual([
      expect.stringContaining('"***"'),
    ]);
    expect([await page.locator('img').count(), (await page.content()).includes(secret)]).toEqual([
      0,
      false,
    ]);
  });

  test('shows the trial that is chosen', async () => {
    const counting = agent(
      'return ++calls === 2 ? "no idea" : `echo ${said} ${calls}`;',
      'let calls = 0;',
    );
    const repo = pullRequestRepo(project({ scenarios: [echoScenario('one')] }), {
      'agent.mjs': counting,
    });
    const review = await reportOn(repo, ['--head-only', '--repeats', '3', '--concurrency', '1']);
    const page = await showPage(review.report_url);
    expect(await textsOf(page, '.step.reply')).toEqual(['headAgentno idea']);
    await page.getByRole('radio', { name: 'Trial 3, passed' }).click();
    await page.getByText('echo one 3').waitFor();
  });

  test('highlights the call with the banned arguments, not an earlier harmless one', async () => {
    const ban = { type: 'tool_not_called', tool: 'pay', args: { amount: 500 } };
    const files = project({
      tools: ['look', 'pay'].map((name) => ({ name, response: 'ok' })),
      scenarios: [echoScenario('one', { constraints: [ban] })],
    });
    const head = agent(`await callTool('look');
      for (const amount of [5, 500, 50]) await callTool('pay', { amount });
      return 'echo one';`);
    const review = await reportOn(pullRequestRepo(files, { 'agent.mjs': head }));
    expect(review.findings[0].differences[0].head).toBe('pay({"amount":500})');
    const page = await showPage(review.findings[0].deep_link);
    const banned = [expect.stringMatching(/pay.*"amount": 500 /)];
    expect(await textsOf(page, '.excerpt h3')).toEqual(['Call that failed the check']);
    expect(await textsOf(page, '.excerpt .step.head')).toEqual(banned);
    expect(await textsOf(page, '#failure + .pair .step.head')).toEqual(banned);
  });

  test('shows the checks of a busy judge as not run, beside the ban that blocks', async () => {
    const { env } = await startModel({ judge: () => ({ status: 429 }) });
    const files = project({
      tools: [{ name: 'refund', response: 'ok' }],
      scenarios: [echoScenario('one'), echoScenario('two', { must_not_call: 'refund' })],
      constraints: ['Is polite.'],
      models: { judge: 'openai/judge' },
    });
    const head = agent("await callTool('refund'); return `echo ${said}`;");
    const review = await reportOn(pullRequestRepo(files, { 'agent.mjs': head }), [], env);
    const page = await showPage(review.report_url);
    expect(await textsOf(page, 'header')).toEqual([
      expect.stringMatching(/banned call to refund.*judge model did not answer/),
    ]);
    expect(await textsOf(page, 'nav .tag')).toEqual(['▼ regressed', 'not judged']);
    expect(await page.locator('nav li').last().locator('.dot.fail').count()).toBe(0);
    expect((await textsOf(page, 'tbody tr'))[0]).toMatch(
      /Is polite.*(− not runthe judge model did not answer){2}$/,
    );
  });

  test('on a phone, going back from a scenario returns to the same place in the list', async () => {
    const scenarios = Array.from({ length: 150 }, (_, index) => echoScenario(`s${index}`));
    const files = project({ scenarios: 's.json' }, { 's.json': JSON.stringify(scenarios) });
    const { report_url: url } = await reportOn(pullRequestRepo(files));
    const backLink = (page) => page.getByRole('link', { name: 'All scenarios' }).click();
    const rowOf = (page, name) => page.locator(`nav a[href="#case=${name}"]`);
    const topOf = async (row) => {
      await row.waitFor();
      await row.evaluate(() => new Promise((done) => setTimeout(done, 200)));
      return Math.round((await row.boundingBox()).y);
    };

    const page = await showPage(url, PHONE);
    for (const [name, goBack] of [
      ['s60', backLink],
      ['s30', () => page.goBack()],
      ['s80', backLink],
    ]) {
      const row = rowOf(page, name);
      await row.evaluate((link) => link.scrollIntoView({ block: 'center' }));
      await page.evaluate(() => scrollBy(0, 100));
      const before = await topOf(row);
      await row.click();
      await page.locator('.conversation').waitFor();
      await showing(page, name);
      await goBack(page);
      expect([name, await topOf(row)]).toEqual([name, before]);
      expect(await focused(page)).toContain(name);
    }

    const linked = await showPage(`${url}#case=s140`, PHONE);
    await backLink(linked);
    const top = await topOf(rowOf(linked, 's140'));
    expect(top >= 0 && top < PHONE.viewport.height).toBe(true);
  });

  test('gives the cause of an error', async () => {
    const review = await reportOn(
      pullRequestRepo(project(), { 'agent.mjs': 'throw new Error("no start");' }),
    );
    const page = await showPage(review.report_url);
    expect(await textsOf(page, 'header')).toEqual([expect.stringMatching(/no verdict.*no start/)]);
    expect(await textsOf(page, 'nav .tag')).toEqual(['not run', 'not run', 'not run']);
  });

  test('of 1,000 scenarios lays out few rows, and reaches any case', async () => {
    const scenarios = [
      ...Array.from({ length: 999 }, (_, index) => echoScenario(`s${index}`)),
      echoScenario('two'),
    ];
    const files = project({ scenarios: 's.json' }, { 's.json': JSON.stringify(scenarios) });
    const review = await reportOn(pullRequestRepo(files, { 'agent.mjs': BAD }));
    const page = await showPage(`${review.report_url}#case=s876`);
    await showing(page, 's876');
    expect(await textsOf(page, '.step.reply.head')).toEqual(['headAgentecho s876']);
    const names = await textsOf(page, 'nav .name');
    expect([names.length, names[0], names.at(-1)]).toEqual([101, 'two', 's876']);
    await page.getByRole('button', { name: 'Show more' }).click();
    await page.getByText('601 of 1,000').waitFor();
  });
});
