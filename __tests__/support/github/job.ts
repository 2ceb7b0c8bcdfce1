// For testing the Action's parts in this process.
import { readEvent } from '../../../src/action/event.js';
import { readInputs } from '../../../src/action/inputs.js';
import { connect } from '../../../src/publish/github.js';
import { TOKEN } from './api.js';

export function clientOf({ apiUrl }) {
  return connect({ token: TOKEN, apiUrl, repo: { owner: 'Codertocat', repo: 'Hello-World' } });
}

/** Calls `read` while the environment also holds `variables`. */
export function withEnv(variables, read) {
  const { env } = process;
  process.env = { ...env, ...variables };
  try {
    return read();
  } finally {
    process.env = env;
  }
}

/** Reads an event and inputs as the Action does. */
export function jobOf(api, { name, payload, sha = 'a'.repeat(40), ref = '' }, inputs = {}) {
  const variables = Object.entries(inputs).map(([key, value]) => [
    `INPUT_${key.toUpperCase()}`,
    String(value),
  ]);
  return {
    inputs: withEnv(Object.fromEntries(variables), readInputs),
    event: readEvent({ eventName: name, payload, sha, ref, actor: 'Codertocat' }),
    github: clientOf(api),
    serverUrl: 'https://github.example',
    runId: 100,
    attempt: 1,
    workspace: '.',
  };
}
