import { parse } from 'yaml';
import { orNothing } from '../../text/or-nothing.js';
import { type Check, fault, ok, warning } from './check.js';
import { checkConcurrency } from './concurrency.js';
import { checkCopy } from './action-copy.js';
import { checkConditions, checkTimeLimits } from './job.js';
import { checkStep } from './step.js';
import { checkTriggers } from './triggers.js';
import { checkGateOwners, readGateOwners } from '../gate-owners.js';
import type { Project } from '../open.js';
import { workflowNamesFor, type WorkflowRequirements } from '../workflow.js';
import { jobsOf, triggersOf, type ActionStep, actionStepsIn } from './workflow-use.js';

/**
 * Checks each workflow that runs this config for anything that would make its check hang, fail or
 * mislead.
 */
export async function checkWorkflows(
  { files, repository, branch }: Project,
  requirements: WorkflowRequirements,
): Promise<Check[]> {
  const paths = files.tree.paths.filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
  const checks: Check[] = [];
  const actionSteps: ActionStep[] = [];
  const workflows = new Map<string, unknown>();
  for (const { path: file, text } of await files.readText(paths)) {
    const workflow = orNothing((): unknown => parse(text, { logLevel: 'error' }));
    workflows.set(file, workflow);
    if (workflow !== undefined) actionSteps.push(...(await actionStepsIn(file, workflow, files)));
    else if (/dystopic/i.test(text))
      checks.push(fault(`${file} is not valid YAML. Fix it, or run "dystopic ci init --force".`));
  }
  if (actionSteps.length + checks.length === 0)
    return [
      warning(
        `No workflow runs ${files.configPath}. Run "dystopic ci init"${paths.includes(workflowNamesFor(files.configPath).file) ? ', with --force to replace the existing workflow file' : ''}.`,
      ),
    ];

  for (const actionStep of actionSteps) {
    const found = [
      ...checkTriggers(actionStep, actionSteps, branch),
      ...checkConcurrency(actionStep, branch),
      ...checkConditions(actionStep, branch),
      ...checkTimeLimits(actionStep),
      ...checkStep(actionStep, requirements),
      ...(await checkCopy(actionStep, files, repository)),
      ...checkDuplicateJobNames(actionStep, workflows),
    ];
    checks.push(
      ...(found.length === 0
        ? [ok(`${actionStep.file} gates pull requests and merge queues`)]
        : found.map(({ level, text }) => ({ level, text: `${actionStep.file}: ${text}` }))),
    );
  }
  if (actionSteps.length === 0) return checks;
  // Skip a copy at the root: that repository is the Action itself, and not all of it needs an
  // owner.
  const copies = actionSteps.flatMap(({ copy }) =>
    copy && copy.folder !== '.' ? copy.folder : [],
  );
  const gating = actionSteps.map(({ file }) => file);
  return [...checks, checkGateOwners(await readGateOwners(files, gating, copies))];
}

/**
 * GitHub matches a required check by name alone, so another job with that name could satisfy it.
 */
function checkDuplicateJobNames(
  { file, check, workflow }: ActionStep,
  workflows: Map<string, unknown>,
): Check[] {
  const gates = (each: unknown) => 'pull_request' in triggersOf(each);
  return [...workflows]
    .filter(([path, other]) => path !== file && gates(workflow) && gates(other))
    .filter(([, other]) => jobsOf(other).some((job) => job.check === check))
    .map(([path]) =>
      warning(
        `${path} also has a job "${check}", which could satisfy the required check instead of this one. Rename that job.`,
      ),
    );
}
