import { scriptOf } from '../../harness/load/recipe-check.js';
import { resolveRequest } from '../../harness/resolve.js';
import { PLACEHOLDER_ERROR } from '../../project/adapter.js';
import { checkGate } from '../../project/doctor/gate.js';
import { type Check, fault, ok, warning } from '../../project/doctor/check.js';
import { checkWorkflows } from '../../project/doctor/workflows.js';
import { openProject, type Project } from '../../project/open.js';
import { ACTION_COPY, actionCopy } from '../../project/shipped.js';
import { requirementsOf } from '../../project/workflow.js';
import { differsOnDisk } from '../../project/write-files.js';
import { openMachine } from '../../review/run/drive.js';
import { missingSecrets } from '../../review/run/run.js';
import { describeFailure, PreflightError } from '../../schema/preflight.js';
import type { ReviewRequest } from '../../schema/request.js';
import { count } from '../../text/phrases.js';
import { logSafe } from '../../text/terminal.js';
import { TrialRunner } from '../../trial/runner.js';
import { environmentFor } from './review-environment.js';

export interface DoctorFlags {
  config: string;
  start: boolean;
}

const MARKS = { ok: '✓', warning: '!', fault: '✗' };

/** Runs every check that is possible without running (and paying for) a trial. */
export async function doctor(flags: DoctorFlags, dist: string): Promise<number> {
  const tally = { ok: 0, warning: 0, fault: 0 };
  const show = ({ level, text }: Check) => {
    tally[level]++;
    process.stdout.write(logSafe(`${MARKS[level]} ${text.trimEnd().replaceAll('\n', '\n    ')}\n`));
  };
  try {
    for await (const check of runChecks(flags, dist)) show(check);
  } catch (error) {
    if (!(error instanceof PreflightError)) throw error;
    show(fault(describeFailure(error)));
  }
  process.stdout.write(`\n${count(tally.fault, 'fault')}, ${count(tally.warning, 'warning')}.\n`);
  return tally.fault > 0 ? 1 : 0;
}

async function* runChecks(flags: DoctorFlags, dist: string): AsyncGenerator<Check> {
  const project = await openProject(flags.config);
  const { repository, files, config, read } = project;
  const request = await resolveRequest({
    repository,
    read,
    commits: { head: files.tree.commit },
    acceptance: () => undefined,
    suite: 'default',
    origin: { repo: null, pr_number: null, branch: null },
  });
  const { scenarios, tools } = request.head.harness;
  yield ok(
    `${files.configPath} has ${count(scenarios.length, 'scenario')} and ${count(tools.length, 'tool')}`,
  );
  yield* request.notes.map(warning);
  yield* checkGate(request.head.harness);

  if (config) yield* await checkWorkflows(project, requirementsOf(config));
  if (differsOnDisk(actionCopy(repository.root, dist)))
    yield warning(
      `The copy of the Action does not match this version of the CLI. To update it, remove ${ACTION_COPY} and run "dystopic ci init".`,
    );
  yield* checkAgent(project, request, flags, dist);
}

async function* checkAgent(
  { repository, files, config }: Project,
  request: ReviewRequest,
  { start }: DoctorFlags,
  dist: string,
): AsyncGenerator<Check> {
  const [script] = await files.readText([(config && scriptOf(config, files)) ?? '']);
  if (script?.text.includes(PLACEHOLDER_ERROR))
    yield fault(
      `${script.path} does not call your agent yet. Replace the placeholder in its run function.`,
    );
  const env = environmentFor(request);
  const missing = missingSecrets(request, env);
  if (missing !== undefined) {
    yield fault(missing);
    return;
  }
  if (!start) return;
  const { setup, run_command: command } = request.head.recipe;
  if (setup !== undefined)
    process.stderr.write(logSafe(`  Running ${setup} in a clean checkout…\n`));
  const machine = openMachine({ repository, dist, env });
  try {
    const problem = await new TrialRunner(
      request,
      machine,
      new AbortController().signal,
    ).tryToStart();
    const success =
      command === undefined
        ? 'The agent and the test setup load in a clean checkout'
        : 'The setup command and the test setup work in a clean checkout; run_command was not started';
    yield problem === undefined ? ok(success) : fault(problem);
  } finally {
    machine.scratch.close();
  }
}
