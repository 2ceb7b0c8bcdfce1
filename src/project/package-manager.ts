import { posix } from 'node:path';
import type { HarnessFiles } from '../harness/files.js';
import { foldersAbove } from '../harness/folders.js';
import { child, parseJson } from '../schema/json/json.js';

export type Language = 'js' | 'python';

/** Files that identify a package manager, with its install command, most specific first. */
const INSTALLERS: Record<Language, [file: string, command: string][]> = {
  js: [
    ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
    ['.yarnrc.yml', 'yarn install --immutable'],
    ['yarn.lock', 'yarn install --frozen-lockfile'],
    ['bun.lock', 'bun install --frozen-lockfile'],
    ['bun.lockb', 'bun install --frozen-lockfile'],
    ['package-lock.json', 'npm ci'],
    ['npm-shrinkwrap.json', 'npm ci'],
    ['package.json', 'npm install'],
  ],
  python: [
    ['uv.lock', 'uv sync --locked'],
    ['poetry.lock', 'poetry install --no-root'],
    ['pdm.lock', 'pdm sync'],
    ['Pipfile.lock', 'pipenv sync'],
    ['requirements.txt', 'pip install -r requirements.txt'],
    ['pyproject.toml', 'pip install .'],
    ['setup.py', 'pip install .'],
  ],
};

/** These tools find a workspace's lock file from any member folder, so they need no `cd`. */
const WORKSPACE_AWARE = /^(pnpm|yarn|bun|uv) /;

/** The command that installs the agent's dependencies, if it has any. */
export async function findSetup(
  files: HarnessFiles,
  language: Language,
): Promise<string | undefined> {
  const has = (folder: string, name: string) =>
    files.tree.blobOf(posix.join(folder, name)) !== undefined;
  const found = foldersAbove(files.folder).flatMap((folder, up) =>
    INSTALLERS[language]
      .filter(([name]) => has(folder, name))
      .map(([name, command]) => ({ folder, up, name, command })),
  );
  const [nearest] = found;
  if (!nearest) return undefined;
  // A manifest with no lock file beside it may belong to a workspace.
  const lock = /^(package\.json|pyproject\.toml)$/.test(nearest.name)
    ? found.find(({ command }) => WORKSPACE_AWARE.test(command) || command === 'npm ci')
    : undefined;
  const { folder, up, name, command } = lock ?? nearest;
  if (!lock && !(await listsPackages(files, posix.join(folder, name)))) return undefined;
  return up === 0 || WORKSPACE_AWARE.test(command)
    ? command
    : `cd ${Array(up).fill('..').join('/')} && ${command}`;
}

async function listsPackages(files: HarnessFiles, path: string): Promise<boolean> {
  if (!/(package\.json|pyproject\.toml)$/.test(path)) return true;
  const text = (await files.readText([path]))[0]?.text ?? '';
  // A pyproject.toml that only configures tools, such as a linter, cannot be installed.
  if (path.endsWith('.toml')) return /^\[(project|build-system|tool\.poetry)\]/m.test(text);
  return ['dependencies', 'devDependencies', 'workspaces'].some((key) =>
    child(parseJson(text.trim()), key),
  );
}
