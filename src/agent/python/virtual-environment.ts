import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { pathVariable } from '../../process/path.js';
import { isPythonEntrypoint, type Recipe } from '../../schema/config/config.js';
import type { Environment } from '../environment.js';

const PROJECT_FILES = ['pyproject.toml', 'requirements.txt', 'setup.py', 'Pipfile'];
const PYTHON_TOOL = /\b(python[\d.]*|pip[\d.]*|poetry|uv)\b/;
const IN_A_VENV = /^(.*venv[^/]*)\/(bin|Scripts)\/[^/]+$/;

const WINDOWS = process.platform === 'win32';

export interface PythonPlan {
  /** What runs a Python entrypoint. */
  interpreter: string;
  /** The command that creates the side's virtual environment, if it needs one. */
  create?: [string, ...string[]];
  activate: Environment;
}

/**
 * Plans a virtual environment for one side. pip installs outside the checkout, so without one the
 * second setup would replace the first's packages, and both sides would run the same code. The
 * machine's packages are hidden, since they could stand in for a dependency that head removes.
 */
export function planPython(
  recipe: Recipe,
  checkout: string,
  cwd: string,
  env: Environment,
): PythonPlan {
  const { setup, run_command: command = '' } = recipe;
  const python = recipe.python?.replaceAll('\\', '/').replace(/^(?=3[.\d]*$)/, 'python');
  const inCheckout = python?.includes('/') && !isAbsolute(python) ? python : undefined;
  const base =
    (inCheckout === undefined ? python : undefined) ??
    /\bpython3\.\d+/.exec(`${command} ${setup ?? ''}`)?.[0] ??
    (WINDOWS ? 'python' : 'python3');
  if (!needsEnvironment(recipe, checkout, cwd, inCheckout !== undefined))
    return { interpreter: base, activate: {} };

  // The usual location, so that uv and the setup's own commands find the same environment.
  const folder = join(cwd, IN_A_VENV.exec(inCheckout ?? '')?.[1] ?? '.venv');
  const programs = join(folder, WINDOWS ? 'Scripts' : 'bin');
  const path = pathVariable(env);
  // Installing pip takes seconds.
  const needsPip = setup?.split(/&&|;|\n/).some((step) => !/^\s*(uv\s|$)/.test(step));
  // pip refuses --user in an environment that cannot see the user's packages.
  const seesUser = /\spip[\d.]*\s.*\s--user\b/.test(` ${setup ?? ''}`);
  const flags = [
    ...(needsPip ? [] : ['--without-pip']),
    ...(seesUser ? ['--system-site-packages'] : []),
  ];
  return {
    // Windows has no `.venv/bin`, and one config serves every system.
    interpreter:
      inCheckout === undefined || (WINDOWS && IN_A_VENV.test(inCheckout))
        ? join(programs, 'python')
        : join(cwd, inCheckout),
    create: [base, '-m', 'venv', ...flags, folder],
    activate: {
      VIRTUAL_ENV: folder,
      UV_PROJECT_ENVIRONMENT: folder,
      UV_VENV_CLEAR: '1',
      UV_SYSTEM_PYTHON: '0',
      [path]: [programs, env[path]].join(delimiter),
    },
  };
}

function needsEnvironment(
  recipe: Recipe,
  checkout: string,
  cwd: string,
  isInCheckout: boolean,
): boolean {
  const { setup, python, run_command: command } = recipe;
  if (setup === undefined)
    return isInCheckout || (isPythonEntrypoint(recipe) && python === undefined);
  if (
    isPythonEntrypoint(recipe) ||
    python !== undefined ||
    PYTHON_TOOL.test(`${command ?? ''} ${setup}`)
  )
    return true;
  // `make install` names no tool, but the project's files do.
  const isInProject = (folder: string): boolean =>
    PROJECT_FILES.some((name) => existsSync(join(folder, name))) ||
    (folder !== checkout && isInProject(dirname(folder)));
  return command !== undefined && isInProject(cwd);
}
