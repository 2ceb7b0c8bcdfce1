// Grades every recorded run with the CLI, and compares each verdict with tau-bench's reward.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dataFolder, hasData, readRuns, repositoryFiles, scenarioPerRun } from './suite.mjs';

if (!hasData) {
  console.error(
    `There is no tau-bench data in ${dataFolder}. Set TAU_AIRLINE_DIR; see docs/benchmarks.md.`,
  );
  process.exit(2);
}

const cli = fileURLToPath(new URL('../../dist/cli/index.js', import.meta.url));
const runs = readRuns().filter(({ graded }) => graded);
const cwd = mkdtempSync(join(tmpdir(), 'tau-airline-'));
const run = (command, ...args) =>
  execFileSync(command, args, { cwd, stdio: 'pipe', maxBuffer: Infinity });

try {
  for (const [name, content] of Object.entries(repositoryFiles(runs, scenarioPerRun(runs)))) {
    writeFileSync(join(cwd, name), content);
  }
  run('git', 'init');
  run('git', 'add', '.');
  run(
    'git',
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@localhost',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Airline',
  );
  const { cases, usage } = JSON.parse(
    run(process.execPath, cli, 'ci', 'review', '--head-only', '--json'),
  );

  const wrong = cases.filter(
    ({ head }, index) => head.trials !== 1 || head.passed !== runs[index].reward,
  );
  for (const each of wrong)
    console.log(`${each.case_id} disagrees: ${each.failure ?? 'it passes here'}`);
  const calls = cases.flatMap(({ traces }) => traces.head.flatMap((trace) => trace.tool_calls));
  console.log(
    `${cases.length - wrong.length} of ${runs.length} verdicts equal the recorded reward.`,
  );
  console.log(`${calls.length} tool calls in ${usage.duration_ms} ms.`);
  process.exitCode = wrong.length === 0 && cases.length === runs.length ? 0 : 1;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
