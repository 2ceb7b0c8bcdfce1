// What the Action says of a bad event or input. e2e/action/events-refused.test.ts has how it is shown.
import { expect, jest, test } from '@jest/globals';
import { usesPlatform } from '../../src/action/inputs.js';
import { platformJob } from '../../src/action/platform-job.js';
import { present } from '../../src/action/presentation.js';
import { example } from '../support/github/events.js';
import { jobOf, withEnv } from '../support/github/job.js';

const payload = example('pull_request', 'synchronize');
const EVENT = { name: 'pull_request', payload };
const withHead = (sha) => ({
  ...EVENT,
  payload: { ...payload, pull_request: { ...payload.pull_request, head: { ref: 'feature', sha } } },
});

async function expectRefusal(work, message) {
  const error = await Promise.try(work).then(
    () => new Error('It was not refused.'),
    (thrown) => thrown,
  );
  const shown = present({ kind: 'failure', error });
  expect(shown).toMatchObject({
    green: false,
    outputs: { status: 'error' },
    annotations: [{ level: 'error', message: expect.stringMatching(message) }],
  });
  expect(shown.annotations[0].message).not.toMatch(/^\s+at /m);
  expect(shown.markdown(10_000)).toContain('nothing was checked');
}

test.each([
  ['another event', { ...EVENT, name: 'issue_comment' }, /^event_refused: .*"issue_comment"/],
  [
    'a payload of another event',
    { ...EVENT, payload: example('push') },
    /^event_invalid: .*pull_request/,
  ],
  [
    'a head sha that is an option',
    withHead('--upload-pack=x'),
    /^event_invalid: .*pull_request\.head\.sha/,
  ],
])('%s', (_, event, message) => expectRefusal(() => jobOf({}, event), message));

test.each([
  [{ 'timeout-minutes': '0' }, /^usage: The input "timeout-minutes" must be/],
  [{ forks: 'yes' }, /^usage: The input "forks" must be skip or run/],
])('the inputs %j', (inputs, message) => expectRefusal(() => jobOf({}, EVENT, inputs), message));

test.each([
  [{ 'api-key': 'pk_live_0' }, /^usage: There is no default server/],
  [{ 'api-key': 'pk_live_0', 'base-url': 'gate.example' }, /^usage: The base URL must/],
  [{ 'api-key': 'pk_live_0', 'base-url': 'x', 'max-trials': 5 }, /^usage: .*"max-trials"/],
])('the platform inputs %j', async (inputs, message) => {
  const job = jobOf({}, EVENT, inputs);
  expect(usesPlatform(job.inputs)).toBe(true);
  // The key is masked with a workflow command, which must not reach the log of our own CI.
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  const noServer = { DYSTOPIC_BASE_URL: '', DYSTOPIC_INTERNAL_BASE_URL: '' };
  const refused = withEnv(noServer, () => platformJob(job, ''));
  write.mockRestore();
  await expectRefusal(() => refused, message);
});
