import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathVariable } from '../process/worker.js';
import type { Recipe } from '../schema/config.js';
import type { Environment } from './environment.js';

const PROJECT_FILES = ['pyproject.toml', 'requirements.txt', 'setup.py', 'Pipfile'];
const PYTHON_TOOL = /\b(python[\d.]*|pip[\d.]*|poetry)\b/;

/**
 * pip installs outside the checkout, so without this the second side's setup would replace the
 * first's packages, and both would run the same code.
 */
export function virtualEnvironment(
  { setup, run_command: command = '' }: Recipe,
  cwd: string,
  folder: string,
  env: Environment,
): { create: string; activate: Environment } | undefined {
  const commands = `${command} ${setup ?? ''}`;
  // `make install` names no tool, but the project's files do.
  const isPythonProject =
    command !== '' && PROJECT_FILES.some((name) => existsSync(join(cwd, name)));
  if (setup === undefined || !(PYTHON_TOOL.test(commands) || isPythonProject)) return undefined;
  const windows = process.platform === 'win32';
  const python = /\bpython3\.\d+/.exec(commands)?.[0] ?? (windows ? 'python' : 'python3');
  const path = pathVariable(env);
  return {
    // What an earlier step of the workflow installed stays in sight.
    create: `${python} -m venv --system-site-packages "${folder}"`,
    activate: {
      VIRTUAL_ENV: folder,
      [path]: [join(folder, windows ? 'Scripts' : 'bin'), env[path]].join(delimiter),
    },
  };
}
