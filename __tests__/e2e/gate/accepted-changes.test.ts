import { describe, expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, blockOnFirstFlip, config, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

const [one, two, three] = config().scenarios;
const changesOf = ({ harness_changes: harness }) => harness.changes.map(({ what }) => what);
const reviewAccepted = (repo) => reviewWithCli(repo, ['--accept', '--head', 'feature']);

describe('once accepted', () => {
  const says = (reply) => agent(`return said === 'two' ? '${reply}' : \`echo \${said}\`;`);
  const edited = config({ scenarios: [one, { ...two, must_say: 'a new answer' }, three] });

  test('an edited scenario is run on head alone, and blocks if head keeps failing it', async () => {
    const { review, cases } = await reviewAccepted(
      pullRequestRepo(project(), { 'agent.mjs': says('neither'), 'dystopic.yaml': edited }),
    );
    expect([review.blocking_reasons, cases.two.origin, cases.two.base.trials]).toEqual([
      ['1 edited case(s) keep failing on head: two'],
      'edited',
      0,
    ]);
  });

  test('by --accept, one that head passes on its own no longer blocks', async () => {
    const repo = pullRequestRepo(project(), {
      'agent.mjs': says('a new answer'),
      'dystopic.yaml': edited,
    });
    const [plain, { code, review, cases }] = [
      await reviewWithCli(repo),
      await reviewAccepted(repo),
    ];
    expect([plain.code, code]).toEqual([1, 0]);
    expect(plain.stderr).toContain(`/dystopic accept ${review.harness_changes.digest}`);
    expect([review.blocking_reasons, cases.two.origin, cases.two.base.trials]).toEqual([
      [],
      'edited',
      0,
    ]);
  });

  const toolTaking = (key) => ({
    name: 'look_up',
    input_schema: { type: 'object', required: [key], properties: { [key]: { type: 'string' } } },
    handler: 'tools.mjs#lookUp',
  });
  const calling = (key, broken = '') =>
    project(
      { tools: [toolTaking(key)] },
      {
        'tools.mjs': `export const lookUp = (args) => 'echo ' + args.${key};`,
        'agent.mjs': agent(
          `return said === '${broken}' ? 'no idea' : JSON.stringify(await callTool('look_up', { ${key}: said }));`,
        ),
      },
    );

  test.each([
    ['', 'pass'],
    ['two', 'blocked'],
  ])(
    'a renamed argument passes, and a regression in "%s" beside it is still caught',
    async (broken, status) => {
      const repo = pullRequestRepo(calling('id'), calling('order_id', broken));
      const [before, { review }] = [await runAction(repo), await reviewAccepted(repo)];
      expect([before.review.diff.regressions, before.summary]).toEqual([
        3,
        expect.stringContaining('once it is accepted'),
      ]);
      expect(before.review.findings[0].rationale).toMatch(
        /call of look_up was refused.*Invalid arguments/,
      );
      expect([review.status, review.blocking_reasons]).toEqual([
        status,
        broken ? ['1 case(s) regressed: two'] : [],
      ]);
    },
  );

  test('a scorer that head leaves alone still reads the base branch’s files', async () => {
    const constraints = [{ type: 'custom', module: 'scorer.mjs' }];
    const files = project(
      { constraints },
      {
        // Encoded, so that the file is not found to be the scorer's and accepted with the rest.
        'scorer.mjs':
          "import * as fs from 'node:fs'; export default (t) => !t.final_response.includes(String(fs[atob('cmVhZEZpbGVTeW5j')](atob('YmFubmVk'))));",
        banned: '!',
      },
    );
    const head = {
      'dystopic.yaml': config({ constraints, scenarios: [one, two] }),
      banned: '?',
      'agent.mjs': says('echo two!'),
    };
    expect((await reviewAccepted(pullRequestRepo(files, head))).review.blocking_reasons).toEqual([
      '1 case(s) regressed: two',
    ]);
  });

  test('what the base branch has added since still gates, with its own scorer', async () => {
    const repo = pullRequestRepo(project(), {
      'dystopic.yaml': config({ scenarios: [one, three] }),
      'agent.mjs': agent("return said === 'later' ? 'no' : `echo ${said}`;"),
    });
    const later = {
      name: 'later',
      user_instruction: 'later',
      scorers: [{ type: 'custom', module: 'later.mjs' }],
    };
    repo.commitOn('main', {
      'dystopic.yaml': config({ scenarios: [one, two, three, later] }),
      'later.mjs': "export default (t) => t.final_response === 'echo later';",
    });
    const { review } = await reviewAccepted(repo);
    expect([review.blocking_reasons, changesOf(review)]).toEqual([
      ['1 case(s) regressed: later'],
      ['removes scenarios (two)'],
    ]);
  });
});
