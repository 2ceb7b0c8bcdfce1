import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { beforeAll, expect, test } from '@jest/globals';
import { inChromium, openPage, textsOf } from '../support/browser.js';
import { agent, BAD, config, echoScenario, GOOD } from '../support/fixtures.js';
import { PASSWORD, Platform } from '../support/platform/platform.js';
import { pullRequestRepo } from '../support/repo.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const MARKUP = '</textarea></title>"><img src=x><s>struck</s>';

function handsOn(page) {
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

inChromium('the dashboard', () => {
  let platform;
  beforeAll(async () => {
    platform = await Platform.start('PGlite');
  });

  async function signedIn(email) {
    const page = await openPage(platform.url, { roams: true });
    await handsOn(page).fill({ Email: email, Password: PASSWORD });
    await handsOn(page).press('Sign in');
    await page.waitForURL('**/agents');
    return page;
  }

  /** Calls `look` on each page that links lead to. */
  async function crawl(page, look) {
    const paths = new Set(['/agents']);
    for (const path of paths) {
      expect([path, (await page.goto(platform.url + path)).status()]).toEqual([path, 200]);
      await look(path);
      for (const href of await page
        .locator('a[href^="/"]')
        .evaluateAll((links) => links.map((link) => link.getAttribute('href'))))
        if (href !== '/') paths.add(href.split(/[?#]/)[0]);
    }
    return [...paths];
  }

  test('clicks alone lead from an empty server to a blocked review, and into its trace', async () => {
    const repo = pullRequestRepo({ 'agent.mjs': GOOD }, { 'agent.mjs': BAD });
    repo.git('checkout', 'main');
    const page = await openPage(platform.url, { roams: true });
    const { field, fill, link, press } = handsOn(page);
    await fill({ 'Admin key': platform.key, Email: 'admin@example.com', Password: PASSWORD });
    await press('Make my account');
    await link('New agent');
    await fill({
      Name: 'support',
      'Entrypoint file': 'agent.mjs',
      'Other settings': 'tools: [{ name: refund, response: 1 }]',
    });
    await press('Create the agent');
    await link('Connect its repository');
    await page.getByRole('textbox', { name: 'Repository' }).fill('acme/support');
    await fill({ 'Clone URL': repo.path });
    await press('Connect');

    await link('Scenarios');
    await link('New scenario');
    await fill({
      Name: 'one',
      'The user says': '\none',
      'The agent must say': '- echo one',
      'Tools that it must not use': 'refnud',
    });
    await press('Add the scenario');
    expect(await textsOf(page, '.problem')).toEqual([
      expect.stringMatching(/^Tools that it must not use: .*Did you mean "refund"/),
    ]);
    expect([
      await field('The user says').inputValue(),
      await field('The agent must say').inputValue(),
    ]).toEqual(['\none', '- echo one']);
    await fill({ 'Tools that it must not use': 'refund' });
    await press('Add the scenario');
    const sheet = (text) =>
      field('File').setInputFiles({
        name: 'sheet.csv',
        mimeType: 'text/csv',
        buffer: Buffer.from(text),
      });
    await sheet('name,user,must_call\ntwo,two,refnud');
    await press('Import');
    expect(await textsOf(page, '.problem')).toEqual([expect.stringContaining('Row 2')]);
    await sheet(
      '\ufeffName;User;Must say;Owner\r\ntwo;two;echo two;Support\r\nthree;three;echo three;\r\n',
    );
    await press('Import');
    expect(await textsOf(page, '.notice')).toEqual([expect.stringMatching(/2 created.*Owner/)]);

    await link('Suites');
    await press('Create the suite');
    await press('Add all 3');
    await press('Move three to the top');
    await press('Move one down');
    await link('Overview');
    await field('Every pull request runs').selectOption({ label: 'default (3 scenarios)' });
    await press('Save the choice');
    await page.getByLabel('Block a regression').check();
    await fill({ 'Lowest pass rate': '0.5' });
    await press('Save the gate');
    expect(await textsOf(page, '.problem')).toEqual([
      expect.stringMatching(/^Lowest pass rate must be a percentage/),
    ]);
    await fill({ 'Lowest pass rate': '57 %' });
    await press('Save the gate');
    await press('Publish');
    await fill({ Branch: 'feature' });
    await press('Review it');

    expect(await textsOf(page, 'header h1')).toEqual([
      'Dystopic Blocked: 1 of 3 scenarios regressed — no reply contains "echo two"',
    ]);
    await page.locator('nav a', { hasText: 'two' }).click();
    await page.locator('main').getByText('no idea').first().waitFor();
    const review = await platform.finished(/reviews\/(\d+)/.exec(page.url())[1]);
    expect(review.cases.map((each) => each.case_id)).toEqual(['three', 'two', 'one']);
    expect(review.gate).toMatchObject({
      block_on_regression: true,
      block_on_min_pass_rate: 0.57,
      confirm: true,
    });

    await link('Agents');
    await link('support');
    await link('Scenarios');
    await link('two');
    await page.locator('.chart a').click();
    await page.locator('main').getByText('no idea').first().waitFor();
    expect(page.url()).toMatch(/\/ci\/traces\/\d+#case=two$/);
  });

  test('saving a form unchanged changes nothing', async () => {
    const odd = {
      must_not_say: ['yes, no', '- "quoted"'],
      input: {},
      scorers: [{ type: 'contains', value: '49.00' }],
    };
    const { id } = await platform.ok('POST', '/api/agents/1/scenarios', {
      name: 'odd',
      user_instruction: ' a\n\nb\n',
      ...odd,
    });
    const page = await signedIn('admin@example.com');
    const { total } = await platform.ok('GET', '/api/audit');
    for (const [path, button] of [
      [`/scenarios/${id}`, 'Save the scenario'],
      ['/settings', 'Save the agent'],
      ['/settings', 'Save the connection'],
      ['/suites/1', 'Save the suite'],
      ['', 'Save the gate'],
    ]) {
      await page.goto(`${platform.url}/agents/1${path}`);
      await handsOn(page).press(button);
      await page.locator('.notice.good').waitFor();
    }
    expect((await platform.ok('GET', '/api/audit')).items.slice(0, -total)).toEqual([]);
  });

  test('a stale form warns before it overwrites, and a new line leaves the others as they are', async () => {
    const path = '/api/agents/1/scenarios/4';
    const page = await signedIn('admin@example.com');
    const { field, fill, press } = handsOn(page);
    await page.goto(platform.url + path.replace('/api', ''));
    await platform.ok('PATCH', path, { group: 'theirs' });
    await fill({ 'It must not say': `${await field('It must not say').inputValue()}\n- sorry` });
    await press('Save the scenario');
    expect(await textsOf(page, '.notice')).toEqual([
      expect.stringMatching(/^Someone has changed this/),
    ]);
    await press('Save the scenario');
    await page.locator('.notice.good').waitFor();
    expect((await platform.ok('GET', path)).must_not_say).toEqual([
      'yes, no',
      '- "quoted"',
      'sorry',
    ]);
  });

  test('markup stays text on every page, each is accessible, and the flakiest scenario comes first', async () => {
    const flaky = agent(
      `return said === 'flaky' && calls++ % 2 ? 'no' : 'echo ' + said;`,
      'let calls = 0;',
    );
    const repo = pullRequestRepo({ 'agent.mjs': flaky });
    repo.git('checkout', 'main');
    const scenarios = [
      { name: MARKUP, group: MARKUP, user_instruction: MARKUP, must_say: MARKUP, input: MARKUP },
      echoScenario('flaky'),
    ];
    const { name, path, suite, id } = await platform.adopt(repo, config({ scenarios }), {
      description: MARKUP,
    });
    await platform.ok('PATCH', `${path}/suites/${suite}`, { name: MARKUP, description: MARKUP });
    await platform.ok('PUT', `${path}/ci-suite`, { ci_suite_id: suite });
    await platform.ok('POST', '/api/keys', { name: MARKUP, role: 'ci' });
    await platform.ok('PUT', '/api/credentials', { name: MARKUP, value: 'x' });
    const runs = await platform.runs(repo, name, { base: null, repeats: 40 });
    await platform.finished(
      (await platform.ok('POST', '/api/ci/reviews', { ...runs, branch: MARKUP })).id,
    );

    const page = await signedIn('admin@example.com');
    const showing = [];
    const paths = await crawl(page, async (at) => {
      expect([at, await page.locator('img, s').count()]).toEqual([at, 0]);
      if ((await page.locator('body').textContent()).includes('<s>struck</s>'))
        showing.push(at.replace(/\d+/g, 'N'));
      if (at.startsWith('/ci/traces') || at.startsWith('/agents/1')) return;
      await page.evaluate(AXE);
      const { violations } = await page.evaluate('axe.run()');
      expect([at, violations.map((each) => `${each.id}: ${each.nodes[0].html}`)]).toEqual([at, []]);
    });
    expect(paths.length).toBeGreaterThan(20);
    const agentPages = ['', '/scenarios', '/scenarios/N', '/suites', '/suites/N', '/settings'].map(
      (rest) => `/agents/N${rest}`,
    );
    expect(showing).toEqual(
      expect.arrayContaining([
        ...agentPages,
        '/reviews',
        '/ci/reviews/N',
        '/ci/traces/N',
        '/keys',
        '/credentials',
        '/audit',
      ]),
    );

    await page.goto(`${platform.url}/agents/${id}/scenarios`);
    await handsOn(page).link('Flakiest first');
    await page.waitForURL(/flakiest/);
    expect(await textsOf(page, '.scenario a')).toEqual(['flaky', MARKUP]);
  });

  test('a viewer is offered no change, and every form of an admin’s changes nothing in their hands', async () => {
    const viewer = await platform.member('viewer');
    const formsOn = (page) =>
      page.locator('form[method=post]:not([action])').evaluateAll((forms) =>
        forms.map((form) => {
          const button = form.querySelector('button:enabled');
          const data = [...new FormData(form, button)].map(([name, value]) => [
            name,
            typeof value === 'string' ? value : '',
          ]);
          return button && data;
        }),
      );
    const [asAdmin, asViewer] = [await signedIn('admin@example.com'), await signedIn(viewer.email)];
    await crawl(asViewer, async (path) =>
      expect([path, (await formsOn(asViewer)).filter(Boolean)]).toEqual([path, []]),
    );

    const { total } = await platform.ok('GET', '/api/audit');
    const tried = new Set();
    await crawl(asAdmin, async (path) => {
      for (const fields of (await formsOn(asAdmin)).filter(Boolean)) {
        tried.add(fields[0][1]);
        expect([
          path,
          fields[0],
          (await platform.browse(viewer.cookie, path, fields)).status,
        ]).toEqual([path, fields[0], 403]);
      }
    });
    expect([...tried]).toEqual(
      expect.arrayContaining([
        'gate',
        'scenario',
        'import',
        'order',
        'dismiss',
        'rerun',
        'invite',
        'key',
        'repo',
      ]),
    );
    expect(await platform.ok('GET', '/api/audit')).toMatchObject({ total });
  });
});
