// One refusal from each place that can refuse. action/refusals.test.ts has the other messages.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import { onOwnGitHub, opened, republish } from '../../support/github/opened.js';
import { agent, blockOnFirstFlip, project } from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

describe('bad input is one clear, red message', () => {
  let harmless, passed;
  beforeAll(async () => {
    harmless = opened(project());
    passed = await onOwnGitHub((api) => harmless.run({ api }));
    expect(passed.comments).toMatchObject([{ body: expect.stringContaining('Passed') }]);
  });

  const expectRefusal = ({ code, outputs, errors, log, summary }, message) => {
    expect([code, outputs.status]).toEqual([1, 'error']);
    expect(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(summary).toContain('nothing was checked');
    expect(log).not.toMatch(/^\s+at /m);
  };

  test.each([
    [
      'pull_request_target',
      (event) => ({ ...event, name: 'pull_request_target' }),
      /^event_refused: .*secrets.*Use pull_request/,
    ],
    [
      'a payload that is not JSON',
      (event) => ({ ...event, payload: '{"pull_req' }),
      /^event_invalid: .*GITHUB_EVENT_PATH/,
    ],
  ])('%s', async (_, change, message) => {
    expectRefusal(await harmless.run({ event: change(harmless.event) }), message);
  });

  test('a head commit that origin does not have', async () => {
    const event = harmless.changed({ head: { ...harmless.pull.head, sha: 'f'.repeat(40) } });
    expectRefusal(await harmless.run({ event }), /^ref_not_found: Could not fetch fffffff/);
  });

  test.each([
    [{ 'platform-suite': 'true' }, /^usage: The input "api-key" is empty/],
    [{ suite: 'defualt' }, /^suite_not_found: .*Did you mean "default"/],
    [
      { config: 'gone/dystopic.yml' },
      /^config_not_found: There is no gone\/dystopic.yml .*Did you mean dystopic.yaml/,
    ],
  ])('the inputs %j', async (inputs, message) => {
    expectRefusal(await harmless.run({ inputs }), message);
  });

  test('a broken config is annotated on its line, and replaces a green comment', async () => {
    const repo = pullRequestRepo(project());
    republish(passed);
    repo.commitOn('feature', {
      'dystopic.yaml': 'agent:\n  entrypoint_file: agent.mjs\nscenarois: []\n',
    });
    const result = await runAction(repo);
    expectRefusal(
      result,
      /^config_invalid: dystopic.yaml:3: Unknown key "scenarois". Did you mean "scenarios"\?$/,
    );
    expect(result.errors[0]).toMatchObject({ file: 'dystopic.yaml', line: '3' });
    expect(github.comments).toMatchObject([
      { body: expect.stringContaining('nothing was checked') },
    ]);
  });

  test('a bad input replaces a green comment too', async () => {
    republish(passed);
    expectRefusal(
      await harmless.run({ inputs: { repeats: 'many' } }),
      /^usage: The input "repeats" must be a whole number .*"many"/,
    );
    expect(github.comments).toMatchObject([
      { body: expect.stringContaining('nothing was checked') },
    ]);
  });

  test('a suite with no scenario is not a pass', async () => {
    expectRefusal(await runAction(pullRequestRepo(project({ scenarios: [] }))), /^suite_empty: /);
  });

  test('an agent that fails everything on both sides is an error', async () => {
    const repo = pullRequestRepo(
      project(
        {},
        {
          'agent.mjs': agent(
            "throw Object.assign(new Error('Incorrect API key'), { status: 401 });",
          ),
        },
      ),
    );
    const { code, review, errors } = await runAction(repo);
    expect([code, review.status, review.usage.trials_run]).toEqual([1, 'error', 18]);
    expect(errors[0].message).toMatch(/No scenario passes on either side.*Incorrect API key/);
  });
});
