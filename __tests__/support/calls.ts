import { agent, project } from './fixtures.js';
import { reviewWithCli } from './processes.js';
import { Repo } from './repo.js';

/** Makes the calls in `task.input`, and answers with their responses. */
export const CALLER = agent(`const responses = [];
  for (const [name, args] of task.input) responses.push(await callTool(name, args));
  return 'done ' + JSON.stringify(responses);`);

export function calling(name, calls, rest = {}) {
  return { name, input: calls, must_say: 'done', ...rest };
}

/** Runs one trial that makes these calls, and gives its trace. */
export async function traceOfCalls(harness, calls, { scenario = {}, env = {}, files = {} } = {}) {
  const scenarios = [calling('calls', calls, scenario)];
  const repo = new Repo(project({ ...harness, scenarios }, { 'agent.mjs': CALLER, ...files }));
  const { review, stderr } = await reviewWithCli(repo, ['--head-only'], env);
  const trace = review?.cases[0].traces.head[0];
  if (!trace) throw new Error(stderr);
  return { ...trace, responses: trace.tool_calls.map(({ response }) => response), review };
}
