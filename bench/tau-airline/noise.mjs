// Reviews an agent that replays a random recording in every trial. Usage: noise.mjs [reviews]
import { commit, review } from '../repository.mjs';
import {
  config,
  readRuns,
  reliableWritingTasks,
  repositoryFiles,
  requireData,
  scenarioPerTask,
} from './suite.mjs';

requireData();
const runs = readRuns();
const [task] = reliableWritingTasks(runs);
const reviews = () =>
  Array.from({ length: Number(process.argv[2] ?? 20) }, () => review('--base', 'HEAD~1'));
const meanTrials = (all) =>
  Math.round(all.reduce((total, { usage }) => total + usage.trials_run, 0) / all.length);

commit(repositoryFiles(runs, scenarioPerTask(runs), config({ TRIAL: 'random' })));
commit({ 'notes.txt': 'A harmless change.' });
const harmless = reviews();
const passed = harmless.filter(({ status }) => status === 'pass');
console.log(
  `Harmless: ${passed.length} of ${harmless.length} pass, in ${meanTrials(harmless)} trials on average.`,
);

commit({ 'dystopic.yaml': config({ TRIAL: 'random', DROP_WRITES_OF: String(task) }) });
const harmful = reviews();
const named = harmful.filter(
  ({ blocking_reasons: reasons }) => reasons.join() === `1 case(s) regressed: task-${task}`,
);
console.log(
  `Without the writes of task ${task}: ${named.length} of ${harmful.length} are blocked with it alone named, in ${meanTrials(harmful)} trials on average.`,
);
