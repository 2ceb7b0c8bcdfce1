import { parse } from 'yaml';
import type { HarnessFiles } from '../harness/files.js';
import { orNothing } from '../text/or-nothing.js';
import { type Check, fault, ok, warning } from './check.js';
import { checkStep } from './check-step.js';
import { checkTriggers } from './check-triggers.js';
import { namesFor, type Needs } from './workflow.js';
import { type Use, usesIn } from './workflow-use.js';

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
    const workflow = orNothing((): unknown => parse(text, { logLevel: 'error' }));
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
