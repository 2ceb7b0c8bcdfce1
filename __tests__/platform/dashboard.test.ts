import { beforeAll, describe, expect, test } from '@jest/globals';
import { inChromium, openPage, textsOf } from '../support/browser.js';
import { agent, BAD, config, echoScenario, GOOD } from '../support/fixtures.js';
import { accessibilityFaultsOn, crawl, formsOn, handsOn } from '../support/platform/pages.js';
import { PASSWORD, Platform } from '../support/platform/platform.js';
import { pullRequestRepo } from '../support/repo.js';

const MARKUP = '</textarea></title>"><img src=x><s>struck</s>';

inChromium('the dashboard', () => {
  let platform, adminSession;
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

  function asAdmin(path) {
    return openPage(platform.url + path, { roams: true, storageState: adminSession });
  }

  test('clicks alone lead from an empty server to a blocked review, and into its trace', async () => {
    const repo = pullRequestRepo({ 'agent.mjs': GOOD }, { 'agent.mjs': BAD });
    repo.git('checkout', 'main');
    const page = await openPage(platform.url, { roams: true });
    const { field, fill, link, press } = handsOn(page);
    await fill({ 'Admin key': platform.key, Email: 'admin@example.com', Password: PASSWORD });
    await press('Make my account');
    await link('New agent');
    adminSession = await page.context().storageState();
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
    const page = await asAdmin('/agents');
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
    const page = await asAdmin(path.replace('/api', ''));
    const { field, fill, press } = handsOn(page);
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

  describe('with markup in every name, and a flaky scenario', () => {
    /** What an admin finds on each page that links lead to. */
    const seen = [];
    let agentId, viewer;
    beforeAll(async () => {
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

      agentId = id;
      viewer = await platform.member('viewer');

      const page = await signedIn('admin@example.com');
      await crawl(page, platform.url, async (at) => {
        // These are laid out like the second agent's pages, or like a review's.
        const hasTwin = at.startsWith('/ci/traces') || at.startsWith('/agents/1');
        seen.push({
          at,
          elements: await page.locator('img, s').count(),
          text: await page.locator('body').textContent(),
          forms: await formsOn(page),
          faults: hasTwin ? [] : await accessibilityFaultsOn(page),
        });
      });
      expect(seen.length).toBeGreaterThan(20);
    }, 180_000);

    test('markup stays text on every page', () => {
      expect(seen.filter(({ elements }) => elements > 0).map(({ at }) => at)).toEqual([]);
      const showing = seen
        .filter(({ text }) => text.includes('<s>struck</s>'))
        .map(({ at }) => at.replace(/\d+/g, 'N'));
      const agentPages = [
        '',
        '/scenarios',
        '/scenarios/N',
        '/suites',
        '/suites/N',
        '/settings',
      ].map((rest) => `/agents/N${rest}`);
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
    });

    test('every page is accessible', () => {
      expect(seen.flatMap(({ at, faults }) => faults.map((fault) => [at, fault]))).toEqual([]);
    });

    test('the flakiest scenario can be put first', async () => {
      const page = await asAdmin(`/agents/${agentId}/scenarios`);
      await handsOn(page).link('Flakiest first');
      await page.waitForURL(/flakiest/);
      expect(await textsOf(page, '.scenario a')).toEqual(['flaky', MARKUP]);
    });

    test('a viewer is offered no change', async () => {
      const page = await signedIn(viewer.email);
      await crawl(page, platform.url, async (path) =>
        expect([path, await formsOn(page)]).toEqual([path, []]),
      );
    });

    test('every form of an admin’s changes nothing in a viewer’s hands', async () => {
      const { total } = await platform.ok('GET', '/api/audit');
      const tried = new Set();
      for (const { at, forms } of seen)
        for (const fields of forms) {
          tried.add(fields[0][1]);
          const { status } = await platform.browse(viewer.cookie, at, fields);
          expect([at, fields[0], status]).toEqual([at, fields[0], 403]);
        }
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
});
