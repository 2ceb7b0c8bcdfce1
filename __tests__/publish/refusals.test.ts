import { expect, test } from '@jest/globals';
import { explainFailure } from '../../src/publish/github.js';

const BY_INTEGRATION = 'Resource not accessible by integration';

test.each([
  [403, BY_INTEGRATION, 'write', false, /Give the job "pull-requests: write"/],
  [403, BY_INTEGRATION, 'write', true, /a read-only token, which the workflow cannot change/],
  [403, BY_INTEGRATION, 'read', true, /Give the job "pull-requests: read"/],
  [502, 'Bad gateway', 'write', true, /Re-run the job/],
  [401, 'Bad credentials', 'write', false, /"github-token" is empty, wrong or expired/],
  [403, 'Resource not accessible by personal access token', 'write', false, /Remove the input/],
  [403, 'Unable to create comment because issue is locked.', 'write', false, /job's summary/],
])(
  'the advice on %i "%s" for a %s, from a fork: %s',
  (status, message, level, fromFork, advice) => {
    const error = Object.assign(new Error(message), { status });
    expect(explainFailure('post', `pull-requests: ${level}`, error, { fromFork })).toMatch(advice);
  },
);
