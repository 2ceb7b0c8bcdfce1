import { posix } from 'node:path';
import { stringify } from 'yaml';
import type { Repository } from '../../git/repository.js';
import type { HarnessFiles } from '../../harness/files.js';
import { baseCopyStep } from '../base-copy-step.js';
import { type Check, fault, applicableChecks, warning } from './check.js';
import { COPY_GITATTRIBUTES } from '../shipped.js';
import { textAt, triggersOf, type ActionStep } from './workflow-use.js';

const ENTRY_FILES = ['action.yml', 'dist/action/index.js'];

/**
 * Checks that the repository's copy of the Action exists, and that a pull request cannot pass by
 * editing it.
 */
export async function checkCopy(
  { workflow, step, earlier, copy }: ActionStep,
  { tree }: HarnessFiles,
  repository: Repository,
): Promise<Check[]> {
  if (copy === undefined) return [];
  const files = ENTRY_FILES.map((name) => posix.join(copy.folder, name));
  if (files.some((path) => tree.blobOf(path) === undefined))
    return [
      fault(
        `The Action is missing from ${textAt(step, 'uses')}, or git ignores part of it. Run "dystopic ci init --force".`,
      ),
    ];

  const fromCommit = textAt(step, 'uses').startsWith('$/');
  const isRestored =
    !fromCommit &&
    earlier.some((each) => {
      const script = textAt(each, 'run');
      return /\bgit (restore|checkout)\b/.test(script) && script.includes(copy.folder);
    });
  const isFromBase = isRestored || /base|default_branch|^[\w./-]+$/.test(copy.ref);
  const attributes = await repository.text([
    'check-attr',
    'diff',
    'linguist-generated',
    '--',
    ...files,
  ]);
  return applicableChecks([
    [
      !isFromBase && 'pull_request' in triggersOf(workflow),
      warning(
        `A pull request runs its own copy of the Action, so it could pass by editing that copy. ${fromCommit ? 'Replace "$/" with "./" in "uses", and add' : 'Add'} this step after the checkout:\n${stringify([baseCopyStep(copy.folder)], { lineWidth: 0 })}`,
      ),
    ],
    [
      /: diff: unset$|: linguist-generated: (set|true)$/m.test(attributes),
      warning(
        `Edits to the copy of the Action are hidden in a pull request's diff. Replace ${posix.join(copy.folder, '.gitattributes')} with:\n${COPY_GITATTRIBUTES}`,
      ),
    ],
  ]);
}
