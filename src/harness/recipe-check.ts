import { posix } from 'node:path';
import { HOSTED_CHECKOUT } from '../schema/config.js';
import type { PreflightError } from '../schema/preflight.js';
import type { HarnessFiles } from './files.js';
import type { Config } from './load-config.js';

const WORD = /"([^"]*)"|'([^']*)'|([^\s"';|&]+)/g;
const SCRIPT = /^(?![-/~])[^$*=<>(`:]+\.(py|sh|bash|[cm]?js|ts|rb)$/;

/** Finds a recipe that starts a file which `files`, the side's own commit, lacks. */
export function findMissingFile(
  { recipe, entry }: Config,
  files: HarnessFiles,
): PreflightError | undefined {
  // A setup may build the file.
  if (recipe.setup !== undefined) return undefined;

  if (recipe.entrypoint_file !== undefined) {
    const setting = entry.at('agent', 'entrypoint_file');
    const path = files.resolve(recipe.entrypoint_file, setting);
    return files.tree.mayHold(path)
      ? undefined
      : setting.error('entrypoint_missing_file', files.missing(path));
  }

  // Once a command changes folder or prints, its words need not be paths from here.
  const command = recipe.run_command ?? '';
  if (/\b(cd|pushd|echo|printf)\s|\s(-C|--(prefix|cwd|dir|directory))\b/.test(command))
    return undefined;
  for (const [, double, single, bare] of command.matchAll(WORD)) {
    const word = double ?? single ?? bare ?? '';
    const fromRoot = word.startsWith(`${HOSTED_CHECKOUT}/`);
    const written = fromRoot ? word.slice(HOSTED_CHECKOUT.length + 1) : word;
    const path = posix.join(fromRoot ? '.' : files.folder, written);
    // Quoted words may be a whole inner command, as after `sh -c`.
    if (SCRIPT.test(written) && !written.includes(' ') && !files.tree.mayHold(path)) {
      return entry
        .at('agent', 'run_command')
        .error('run_command_missing_file', files.missing(path));
    }
  }
  return undefined;
}
