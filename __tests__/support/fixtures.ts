/** An agent whose body is `code`. It sees `task`, `said`, `context` and `callTool`. */
export function agent(code, preamble = '') {
  return `${preamble}
export async function run(task, context) {
  const said = task.user_instruction;
  const { callTool } = context;
  ${code}
}`;
}

export const GOOD = agent('return `echo ${said}`;');

/** Fails the scenario `two`, and no other. */
export const BAD = agent("return said === 'two' ? 'no idea' : `echo ${said}`;");

export const BUSY = agent("throw Object.assign(new Error('Rate limit reached'), { status: 429 });");

/** Answers the scenario two with the text of `file`. */
export const reading = (file) =>
  agent(
    `return said === 'two' ? readFileSync('${file}', 'utf8') : \`echo \${said}\`;`,
    "import { readFileSync } from 'node:fs';",
  );

export function echoScenario(name, rest = {}) {
  return { name, user_instruction: name, must_say: `echo ${name}`, ...rest };
}

let gate = { block_on_regression: true };

/** For a file whose subject is not confirmation. A blocked review then starts two agents, and not twelve. */
export function blockOnFirstFlip() {
  gate = { ...gate, confirm: false };
}

export function config(overrides = {}) {
  return {
    agent: { entrypoint_file: 'agent.mjs' },
    scenarios: ['one', 'two', 'three'].map((name) => echoScenario(name)),
    gate,
    ...overrides,
  };
}

export function project(overrides = {}, files = {}) {
  return { 'dystopic.yaml': config(overrides), 'agent.mjs': GOOD, ...files };
}
