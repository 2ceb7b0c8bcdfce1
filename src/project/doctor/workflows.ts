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
import { namesFor, type Needs } from '../workflow.js';
import { jobsOf, triggersOf, type Use, usesIn } from './workflow-use.js';

/** Looks at each workflow that gates the config for what would make its check hang, fail or mislead. */
export async function checkWorkflows(
  { files, repository, branch }: Project,
  needs: Needs,
): Promise<Check[]> {
  const paths = files.tree.paths.filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
  const checks: Check[] = [];
  const uses: Use[] = [];
  const workflows = new Map<string, unknown>();
  for (const { path: file, text } of await files.readText(paths)) {
    const workflow = orNothing((): unknown => parse(text, { logLevel: 'error' }));
    workflows.set(file, workflow);
    if (workflow !== undefined) uses.push(...(await usesIn(file, workflow, files)));
    else if (/dystopic/i.test(text))
      checks.push(fault(`${file} is not valid YAML. Mend it, or run "dystopic ci init --force".`));
  }
  if (uses.length + checks.length === 0)
    return [
      warning(
        `No workflow runs ${files.configPath}. Run "dystopic ci init"${paths.includes(namesFor(files.configPath).file) ? ', with --force to replace the one in its place' : ''}.`,
      ),
    ];

  for (const use of uses) {
    const found = [
      ...checkTriggers(use, uses, branch),
      ...checkConcurrency(use, branch),
      ...checkConditions(use, branch),
      ...checkTimeLimits(use),
      ...checkStep(use, needs),
      ...(await checkCopy(use, files, repository)),
      ...checkNamesakes(use, workflows),
    ];
    checks.push(
      ...(found.length === 0
        ? [ok(`${use.file} gates pull requests and merge queues`)]
        : found.map(({ level, text }) => ({ level, text: `${use.file}: ${text}` }))),
    );
  }
  if (uses.length === 0) return checks;
  // A repository that is the Action itself has more in it than a copy.
  const copies = uses.flatMap(({ copy }) => (copy && copy.folder !== '.' ? copy.folder : []));
  const gating = uses.map(({ file }) => file);
  return [...checks, checkGateOwners(await readGateOwners(files, gating, copies))];
}

/** A check is required by its name alone, so another job of that name can pass in its place. */
function checkNamesakes({ file, check, workflow }: Use, workflows: Map<string, unknown>): Check[] {
  const gates = (each: unknown) => 'pull_request' in triggersOf(each);
  return [...workflows]
    .filter(([path, other]) => path !== file && gates(workflow) && gates(other))
    .filter(([, other]) => jobsOf(other).some((job) => job.check === check))
    .map(([path]) =>
      warning(`${path} also has a job "${check}", which can pass in its place. Rename that one.`),
    );
}
