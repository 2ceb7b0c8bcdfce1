import { posix } from 'node:path';
import type { HarnessFiles } from '../harness/files.js';
import { child, isList, isRecord, valueAt } from '../schema/json.js';
/** A step that runs the Action, with what is around it. */
export interface Use {
  file: string;
  workflow: unknown;
  job: unknown;
  /** The name by which the job is required. */
  check: string;
  step: unknown;
  earlier: unknown[];
}

export function listed(value: unknown): unknown[] {
  return isList(value) ? value : value ? [value] : [];
}

export function textAt(value: unknown, ...path: string[]): string {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : '';
}

export async function usesIn(file: string, workflow: unknown, files: HarnessFiles): Promise<Use[]> {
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
