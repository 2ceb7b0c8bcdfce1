// Finds the steps of a workflow that run the Action, and reads values from workflow YAML.
import { posix } from 'node:path';
import type { HarnessFiles } from '../../harness/files.js';
import { child, isList, isRecord, valueAt } from '../../schema/json/json.js';

/** A workflow step that runs the Action, with its job and workflow. */
export interface ActionStep {
  file: string;
  workflow: unknown;
  job: unknown;
  /** The job's name, which is also the name of the required check. */
  check: string;
  step: unknown;
  /** The job's steps before this one. */
  earlier: unknown[];
  /** Where the Action is in the repository, unless it is hosted elsewhere. */
  copy?: Copy;
}

interface Copy {
  folder: string;
  /** The `ref` of the checkout step that provides the copy. Empty for the commit under review. */
  ref: string;
}

export function asList(value: unknown): unknown[] {
  return isList(value) ? value : value ? [value] : [];
}

export function textAt(value: unknown, ...path: string[]): string {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : '';
}

export function triggersOf(workflow: unknown): Record<string, unknown> {
  const on = child(workflow, 'on');
  return isRecord(on) ? on : Object.fromEntries(asList(on).map((event) => [String(event), null]));
}

export function jobsOf(workflow: unknown): Pick<ActionStep, 'check' | 'job'>[] {
  const jobs = child(workflow, 'jobs');
  return Object.entries(isRecord(jobs) ? jobs : {}).map(([id, job]) => ({
    check: textAt(job, 'name') || id,
    job,
  }));
}

export function checkoutsIn(steps: unknown[]): unknown[] {
  return steps.filter((each) => textAt(each, 'uses').includes('checkout'));
}

export async function actionStepsIn(
  file: string,
  workflow: unknown,
  files: HarnessFiles,
): Promise<ActionStep[]> {
  const actionSteps: ActionStep[] = [];
  for (const { check, job } of jobsOf(workflow)) {
    const steps = asList(child(job, 'steps'));
    for (const [index, step] of steps.entries()) {
      const action = textAt(step, 'uses');
      const earlier = steps.slice(0, index);
      const copy = copyOf(action, earlier);
      const [manifest] = copy ? await files.readText([posix.join(copy.folder, 'action.yml')]) : [];
      const isOurs =
        /dystopic/i.test(action + (manifest?.text ?? '')) ||
        (textAt(step, 'name') === 'Dystopic' && !/^$|^actions\//.test(action));
      const config = textAt(step, 'with', 'config') || 'dystopic.yaml';
      if (isOurs && (config.includes('${{') || posix.normalize(config) === files.configPath))
        actionSteps.push({
          file,
          workflow,
          job,
          check,
          step,
          earlier,
          copy,
        });
    }
  }
  return actionSteps;
}

/**
 * Locates a local copy of the Action. `./` is relative to the workspace, and `$/` to the run's own
 * commit.
 */
function copyOf(action: string, earlier: unknown[]): Copy | undefined {
  if (!/^[.$]\//.test(action)) return undefined;
  const path = posix.join(action.slice(2), '.').replace(/\/$/, '');
  for (const checkout of checkoutsIn(earlier)) {
    const prefix = posix.normalize(`./${textAt(checkout, 'with', 'path')}/`);
    if (!`${path}/`.startsWith(prefix)) continue;
    if (textAt(checkout, 'with', 'repository')) return undefined;
    return { folder: path.slice(prefix.length) || '.', ref: textAt(checkout, 'with', 'ref') };
  }
  return { folder: path, ref: '' };
}
