// Turns tau-bench's airline data into the files of a repository that Dystopic can review.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));

export const dataFolder =
  process.env.TAU_AIRLINE_DIR ?? join(here, '../../../shared/data/tau-airline');
export const hasData = existsSync(join(dataFolder, 'trajectories_gpt-4o.jsonl'));

export function requireData() {
  if (hasData) return;
  console.error(
    `There is no tau-bench data in ${dataFolder}. Set TAU_AIRLINE_DIR; see docs/internals/benchmarks.md.`,
  );
  process.exit(2);
}

const read = (name) => readFileSync(join(dataFolder, name), 'utf8');
export const readData = (name) => JSON.parse(read(name));

export function readRuns() {
  const lines = read('trajectories_gpt-4o.jsonl').trim().split('\n');
  return lines.map((line) => JSON.parse(line)).map((run) => ({ ...run, turns: turnsOf(run) }));
}

function turnsOf({ messages }) {
  const turns = [];
  for (const { role, content, tool_calls: calls } of messages) {
    if (role === 'user') turns.push({ user: content, calls: [], reply: '' });
    if (role !== 'assistant') continue;
    // Text beside a tool call never reached tau-bench's user.
    if (!calls?.length) turns.at(-1).reply = content;
    for (const { function: call } of calls ?? []) {
      turns.at(-1).calls.push({ name: call.name, args: JSON.parse(call.arguments) });
    }
  }
  return turns.filter(({ calls, reply }) => calls.length > 0 || reply);
}

function scenario(name, task, { turns }, input) {
  const [opening, ...script] = turns.map(({ user }) => user);
  const actions = task.actions.map(({ name, kwargs }) => ({ name, args: kwargs }));
  // tau-bench looks for each output in some reply, ignoring case and commas.
  const outputs = task.outputs.map((output) => ({
    name: `says ${output}`,
    type: 'regex',
    value: [...output].map((letter) => letter.replace(/\W/, '\\$&')).join(',*'),
    ignore_case: true,
    in: 'all_replies',
  }));
  return {
    name,
    input,
    user_instruction: opening,
    conversation: { scripted_user_turns: script, termination_keyword: '[end]' },
    scorers: [{ name: 'right bookings', type: 'state_equals_replay', actions }, ...outputs],
  };
}

/** One scenario per recorded run, with that run's own user turns. */
export function scenarioPerRun(runs) {
  const tasks = readData('tasks.json');
  return runs.map((run) =>
    scenario(`task-${run.task_id}/${run.trial}`, tasks[run.task_id], run, {
      task: run.task_id,
      trial: run.trial,
    }),
  );
}

/** One scenario per task. Its script is that of the longest recording, so that any of them fits. */
export function scenarioPerTask(runs) {
  return readData('tasks.json').map((task) => {
    const [longest] = runs
      .filter((run) => run.task_id === task.id)
      .sort((a, b) => b.turns.length - a.turns.length);
    return scenario(`task-${task.id}`, task, longest, { task: task.id });
  });
}

/** `TRIAL` is the recording that the agent replays where a scenario names none, or `random`. */
export function config(env, { confirm = true } = {}) {
  return `agent:
  entrypoint_file: agent.mjs
  env: ${JSON.stringify(env)}
tools: tools.json
world: db.json
scenarios: scenarios.json
gate:
  block_on_regression: true
  confirm: ${confirm}
`;
}

/** The tasks that every recording passes, and that take a write to pass. */
export function reliableWritingTasks(runs) {
  const writes = ({ name }) => /^(book|cancel|update|send)_/.test(name);
  return readData('tasks.json')
    .filter(
      ({ id, actions }) =>
        actions.some(writes) && runs.every((run) => run.task_id !== id || run.reward === 1),
    )
    .map(({ id }) => id);
}

export function repositoryFiles(runs, scenarios, yaml = config({})) {
  const recordings = {};
  for (const { task_id: task, trial, turns } of runs) {
    (recordings[task] ??= {})[trial] = turns.map(({ calls, reply }) => ({ calls, reply }));
  }
  const tools = readData('tools.json').map((tool) => ({ ...tool, handler: 'tools.mjs' }));
  return {
    'dystopic.yaml': yaml,
    'agent.mjs': readFileSync(join(here, 'agent.mjs'), 'utf8'),
    'tools.mjs': readFileSync(join(here, 'tools.mjs'), 'utf8'),
    'db.json': read('db.json'),
    'tools.json': JSON.stringify(tools, null, 2),
    'scenarios.json': JSON.stringify(scenarios, null, 2),
    'recordings.json': JSON.stringify(recordings),
  };
}
