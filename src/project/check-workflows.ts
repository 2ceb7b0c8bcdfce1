import { posix } from 'node:path';
import picomatch from 'picomatch';

import { parse } from 'yaml';
import type { HarnessFiles } from '../harness/files.js';
import { child, isList, isRecord, valueAt } from '../schema/json.js';
import { type Check, fault, ok, warning } from './check.js';
import { namesFor, type Needs, PERMISSIONS } from './workflow.js';

/** A step that runs the Action, with what is around it. */
interface Use {
  file: string;
  workflow: unknown;
  job: unknown;
  /** The name by which the job is required. */
  check: string;
  step: unknown;
  earlier: unknown[];
}

/** Looks at each workflow that gates the config for what would make its check hang, fail or mislead. */
export async function checkWorkflows(
  files: HarnessFiles,
  needs: Needs,
  branch: string | undefined,
): Promise<Check[]> {
  const paths = files.tree.paths.filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
  const checks: Check[] = [];
  const uses: Use[] = [];
  for (const { path: file, text } of await files.readText(paths)) {
    const workflow = parseWorkflow(text);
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
    const found = [...checkTriggers(use, uses, branch), ...checkStep(use, needs, files)];
    checks.push(
      ...(found.length === 0
        ? [ok(`${use.file} gates pull requests and merge queues`)]
        : found.map(({ level, text }) => ({ level, text: `${use.file}: ${text}` }))),
    );
  }
  return checks;
}

function parseWorkflow(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}

async function usesIn(file: string, workflow: unknown, files: HarnessFiles): Promise<Use[]> {
  const uses: Use[] = [];
  const jobs = child(workflow, 'jobs');
  for (const [id, job] of Object.entries(isRecord(jobs) ? jobs : {})) {
    const steps = listed(child(job, 'steps'));
    for (const [index, step] of steps.entries()) {
      const action = textAt(step, 'uses');
      const [manifest] = action.startsWith('./')
        ? await files.readText([posix.join(action, 'action.yml')])
        : [];
      const isOurs =
        /dystopic/i.test(action + (manifest?.text ?? '')) ||
        (textAt(step, 'name') === 'Dystopic' && !/^$|^actions\//.test(action));
      const config = textAt(step, 'with', 'config') || 'dystopic.yaml';
      if (isOurs && (config.includes('${{') || posix.normalize(config) === files.configPath))
        uses.push({
          file,
          workflow,
          job,
          check: textAt(job, 'name') || id,
          step,
          earlier: steps.slice(0, index),
        });
    }
  }
  return uses;
}

/** `all` are the uses for this config, of which one may be only for a schedule. */
function checkTriggers({ workflow, check }: Use, all: Use[], branch: string | undefined): Check[] {
  const on = triggersOf(workflow);
  const runsOn = (event: string) => all.filter((each) => event in triggersOf(each.workflow));
  const types = listed(child(on.pull_request, 'types'));
  const lacksType = (type: string) => 'pull_request' in on && !types.includes(type);
  const filter = (event: string, key: string) => listed(child(on[event], key)).map(String);
  const matches = (globs: string[]) =>
    branch !== undefined && globs.some((glob) => glob !== '' && picomatch.isMatch(branch, glob));
  const skipsDefault = (event: string) =>
    (branch !== undefined &&
      filter(event, 'branches').length > 0 &&
      !matches(filter(event, 'branches'))) ||
    matches(filter(event, 'branches-ignore'));
  const pushed = filter('push', 'branches');
  const isOnlyTags =
    filter('push', 'tags').length > 0 && filter('push', 'branches-ignore').length === 0;
  const takesOtherBranches =
    pushed.length === 0 ? !isOnlyTags : pushed.some((each) => each.includes('*'));
  return holding([
    [
      'pull_request_target' in on,
      fault(
        'pull_request_target is refused, since it hands secrets to unreviewed code. Use pull_request.',
      ),
    ],
    [
      runsOn('pull_request').length === 0,
      fault('It does not run on pull_request, so it gates nothing. Add that under "on".'),
    ],
    [
      types.length > 0 && (lacksType('opened') || lacksType('synchronize')),
      fault(
        'Some commits would go unchecked. Add opened and synchronize to the types of pull_request.',
      ),
    ],
    [
      lacksType('ready_for_review'),
      fault(
        "A draft's green skip would stand once it is ready. Add ready_for_review to the types of pull_request.",
      ),
    ],
    [
      skipsDefault('pull_request'),
      fault(
        `Pull requests into ${branch ?? ''} are not checked. Remove the branch filter of pull_request.`,
      ),
    ],
    [
      lacksType('edited'),
      warning(
        'A retargeted pull request would keep its old verdict. Add edited to the types of pull_request.',
      ),
    ],
    [
      ['paths', 'paths-ignore'].some((key) => child(on.pull_request, key)),
      warning(
        'A required check that a path filter skips stays pending. Remove the filter, and set "paths" in the config.',
      ),
    ],
    [
      'pull_request' in on && !runsOn('merge_group').some((each) => each.check === check),
      warning('A merge queue would wait for ever. Add merge_group under "on".'),
    ],
    [
      'push' in on && takesOtherBranches,
      fault(
        `On a pull request's branch, push posts a second, weaker check. Limit it with "branches: [${branch ?? 'main'}]".`,
      ),
    ],
    [
      skipsDefault('push'),
      warning(`push does not name the default branch. Add ${branch ?? ''} to its branches.`),
    ],
  ]);
}

function checkStep(
  { workflow, job, step, earlier }: Use,
  { secrets }: Needs,
  { tree }: HarnessFiles,
): Check[] {
  const action = textAt(step, 'uses');
  const checkouts = earlier.filter((each) => textAt(each, 'uses').includes('checkout'));
  const granted = child(job, 'permissions') ?? child(workflow, 'permissions');
  const missing = Object.entries(PERMISSIONS)
    .filter(
      ([scope, level]) =>
        granted !== 'write-all' && ![level, 'write'].includes(textAt(granted, scope)),
    )
    .map((pair) => pair.join(': '));
  const unpassed = secrets.filter((name) =>
    [step, job, workflow].every((each) => valueAt(each, ['env', name]) === undefined),
  );
  const lacksCopy =
    action.startsWith('./') &&
    ['action.yml', 'dist/action/index.js'].some(
      (name) => tree.blobOf(posix.join(action, name)) === undefined,
    );
  return holding([
    [checkouts.length === 0, fault('Put actions/checkout before the step.')],
    [
      checkouts.length > 0 && checkouts.every((each) => textAt(each, 'with', 'path')),
      fault(
        'The checkout is in a subfolder, where the config is not looked for. Remove its "path".',
      ),
    ],
    [
      [step, job].some((each) => child(each, 'if') !== undefined),
      warning(
        'A job or step that "if" skips counts as passed. Make sure that it holds for every pull request and merge queue.',
      ),
    ],
    [
      lacksCopy,
      fault(
        `The Action is missing from ${action}, or git ignores part of it. Run "dystopic ci init --force".`,
      ),
    ],
    [
      [step, job].some((each) => Boolean(child(each, 'continue-on-error'))),
      fault('continue-on-error hides a blocked review. Remove it.'),
    ],
    [
      unpassed.length > 0,
      fault(
        `The step is not given ${unpassed.join(', ')}. Add each under its "env", as \${{ secrets.NAME }}.`,
      ),
    ],
    [
      missing.length > 0,
      warning(
        `It may not be able to fetch, comment or post its check. Add to "permissions": ${missing.join(', ')}.`,
      ),
    ],
  ]);
}

function triggersOf(workflow: unknown): Record<string, unknown> {
  const on = child(workflow, 'on');
  return isRecord(on) ? on : Object.fromEntries(listed(on).map((event) => [String(event), null]));
}

function holding(rules: [boolean, Check][]): Check[] {
  return rules.filter(([holds]) => holds).map(([, check]) => check);
}

function listed(value: unknown): unknown[] {
  return isList(value) ? value : value ? [value] : [];
}

function textAt(value: unknown, ...path: string[]): string {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : '';
}
