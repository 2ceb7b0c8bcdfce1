import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import type { HarnessFiles } from '../harness/files.js';
import { child, isList, isRecord, valueAt } from '../schema/json.js';
import { type Check, fault, ok, warning } from './check.js';
import { type Needs, PERMISSIONS } from './workflow.js';

/** A step that runs the Action, with what is around it. */
interface Use {
  file: string;
  workflow: unknown;
  job: unknown;
  step: unknown;
  earlier: unknown[];
}

/** Looks at each workflow that gates the config for what would make its check hang, fail or mislead. */
export async function checkWorkflows(
  files: HarnessFiles,
  needs: Needs,
  branch: string,
): Promise<Check[]> {
  const paths = files.tree.paths.filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
  const checks: Check[] = [];
  const uses: Use[] = [];
  for (const { path: file, text } of await files.readText(paths)) {
    const document = parseDocument(text);
    const [error] = document.errors;
    if (!error) uses.push(...(await usesIn(file, document.toJS(), files)));
    else if (/dystopic/i.test(text))
      checks.push(
        fault(
          `${file}:${error.linePos?.[0].line ?? 1} is not valid YAML. Mend it, or run "dystopic ci init --force".`,
        ),
      );
  }
  if (uses.length + checks.length === 0)
    return [warning(`No workflow runs ${files.configPath}. Run "dystopic ci init".`)];

  const triggers = uses.map(({ workflow }) => triggersOf(workflow));
  for (const use of uses) {
    const found = [...checkTriggers(use, triggers, branch), ...checkStep(use, needs, files)];
    checks.push(
      ...(found.length === 0
        ? [ok(`${use.file} gates pull requests and merge queues`)]
        : found.map(({ level, text }) => ({ level, text: `${use.file}: ${text}` }))),
    );
  }
  return checks;
}

async function usesIn(file: string, workflow: unknown, files: HarnessFiles): Promise<Use[]> {
  const uses: Use[] = [];
  for (const job of Object.values(child(workflow, 'jobs') ?? {}) as unknown[]) {
    const steps = listed(child(job, 'steps'));
    for (const [index, step] of steps.entries()) {
      const action = textAt(step, 'uses');
      const [manifest] = action.startsWith('./')
        ? await files.readText([posix.join(action, 'action.yml')])
        : [];
      const isOurs =
        action !== '' && /dystopic/i.test([action, textAt(step, 'name'), manifest?.text].join());
      const config = textAt(step, 'with', 'config') || 'dystopic.yaml';
      if (isOurs && (config.includes('${{') || posix.normalize(config) === files.configPath))
        uses.push({ file, workflow, job, step, earlier: steps.slice(0, index) });
    }
  }
  return uses;
}

/** `all` are those of every workflow for this config, since one may be only for a schedule. */
function checkTriggers({ workflow }: Use, all: Record<string, unknown>[], branch: string): Check[] {
  const on = triggersOf(workflow);
  const lacks = (event: string) => !all.some((each) => event in each);
  const types = listed(child(on.pull_request, 'types'));
  const lacksType = (type: string) => 'pull_request' in on && !types.includes(type);
  const pushed = listed(child(on.push, 'branches')).map(String);
  const isOnlyTags = pushed.length === 0 && child(on.push, 'tags') !== undefined;
  const takesOtherBranches =
    pushed.length === 0 || pushed.some((each) => each !== branch && picomatch.scan(each).isGlob);
  return holding([
    [
      'pull_request_target' in on,
      fault(
        'pull_request_target is refused, since it hands secrets to unreviewed code. Use pull_request.',
      ),
    ],
    [
      lacks('pull_request'),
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
      lacks('merge_group'),
      warning('A merge queue would wait for ever. Add merge_group under "on".'),
    ],
    [
      'push' in on && takesOtherBranches && !isOnlyTags,
      fault(
        `On a pull request's branch, push posts a second, weaker check. Limit it with "branches: [${branch}]".`,
      ),
    ],
    [
      'push' in on && !takesOtherBranches && !pushed.includes(branch),
      warning(`push does not name the default branch. Add ${branch} to its branches.`),
    ],
  ]);
}

function checkStep(
  { workflow, job, step, earlier }: Use,
  { secrets }: Needs,
  { tree }: HarnessFiles,
): Check[] {
  const action = textAt(step, 'uses');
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
    ['action.yml', 'dist/action/index.js'].some((name) => !tree.mayHold(posix.join(action, name)));
  return holding([
    [
      !earlier.some((each) => textAt(each, 'uses').includes('checkout')),
      fault('Put actions/checkout before the step.'),
    ],
    [
      lacksCopy,
      fault(
        `The Action is missing from ${action}, or git ignores part of it. Run "dystopic ci init --force".`,
      ),
    ],
    [
      [step, job].some((each) => child(each, 'continue-on-error') === true),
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
