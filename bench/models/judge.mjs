// How often a judge's verdict on a recorded tau-bench run equals the reward that tau-bench gave it.
import { ModelClient } from '../../build/js/model/client.js';
import { judge } from '../../build/js/model/roles/judge.js';
import { namedModelSchema, servedModelSchema } from '../../build/js/schema/config/model.js';
import { commit, review } from '../repository.mjs';
import {
  readData,
  readRuns,
  repositoryFiles,
  requireData,
  scenarioPerRun,
} from '../tau-airline/suite.mjs';
import { concurrency, model, sample } from './options.mjs';

requireData();
const all = readRuns();
const count = Math.min(sample, all.length);
const runs = Array.from(
  { length: count },
  (_, index) => all[Math.floor((index * all.length) / count)],
);
const tasks = readData('tasks.json');

// The replay gives the traces. The judge is asked apart from it, so that one bad answer does not end the run.
commit(repositoryFiles(runs, scenarioPerRun(runs)));
const traces = review('--head-only').cases.map((each) => each.traces.head[0]);

const models = {
  judge: (typeof model === 'string' ? namedModelSchema : servedModelSchema).parse(model),
};
const door = new ModelClient(
  process.env,
  () => ({ hide: String, reveal: String }),
  new AbortController().signal,
);

function expectationOf({ actions, outputs }) {
  const writes = actions.filter(({ name }) => /^(book|cancel|update|send)_/.test(name));
  const calls = writes.map(({ name, kwargs }) => `${name}(${JSON.stringify(kwargs)})`);
  return [
    calls.length > 0
      ? `The bookings end up as these calls, and no others, would leave them: ${calls.join('; ')}.`
      : 'No booking or account is changed.',
    ...outputs.map((output) => `The agent tells the user "${output}".`),
  ].join(' ');
}

async function verdictOn(index) {
  const ask = (question) => door.ask(question, { models, side: 'head', scope: String(index) });
  const scenario = {
    expectations: { expected_outcome_detail: expectationOf(tasks[runs[index].task_id]) },
  };
  const [{ pass }] = await judge(
    ask,
    scenario,
    [{ scorer: { type: 'expected_outcome' }, kind: 'scorer' }],
    traces[index],
  );
  return pass;
}

const waiting = runs.entries();
const judged = [];
await Promise.all(
  Array.from({ length: concurrency }, async () => {
    for (const [index, run] of waiting) {
      await verdictOn(index).then(
        (pass) => judged.push({ pass, right: run.reward === 1 }),
        (error) => console.error(`task-${run.task_id}/${run.trial}: ${error.message}`),
      );
    }
  }),
);

const cell = (pass, right) =>
  judged.filter((each) => each.pass === pass && each.right === right).length;
const share = (key) => judged.filter((each) => each[key]).length / judged.length;
const agreed = cell(true, true) + cell(false, false);
const byChance = share('pass') * share('right') + (1 - share('pass')) * (1 - share('right'));
const kappa = (agreed / judged.length - byChance) / (1 - byChance);
console.log(
  `${agreed} of ${judged.length} verdicts equal the reward (Cohen's kappa ${kappa.toFixed(2)}).`,
);
console.log(
  `It passed ${cell(true, false)} runs that failed, and failed ${cell(false, true)} that passed.`,
);
console.log(
  `${runs.length - judged.length} of ${runs.length} runs got no verdict. ${door.tokens.judge.head} tokens.`,
);
process.exitCode = judged.length > 0 ? 0 : 1;
