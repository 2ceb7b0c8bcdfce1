// Grades every recorded run with the CLI, and compares each verdict with tau-bench's reward.
import { commit, review } from '../repository.mjs';
import { readRuns, repositoryFiles, requireData, scenarioPerRun } from './suite.mjs';

requireData();
const runs = readRuns().filter(({ graded }) => graded);
commit(repositoryFiles(runs, scenarioPerRun(runs)));
const { cases, usage } = review('--head-only');

const wrong = cases.filter(
  ({ head }, index) => head.trials !== 1 || head.passed !== runs[index].reward,
);
for (const each of wrong)
  console.log(`${each.case_id} disagrees: ${each.failure ?? 'it passes here'}`);
const calls = cases.flatMap(({ traces }) => traces.head.flatMap((trace) => trace.tool_calls));
console.log(`${cases.length - wrong.length} of ${runs.length} verdicts equal the recorded reward.`);
console.log(`${calls.length} tool calls in ${usage.duration_ms} ms.`);
process.exitCode = wrong.length === 0 && cases.length === runs.length ? 0 : 1;
