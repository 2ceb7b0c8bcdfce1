import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../../project/package-manager.js';
import { editorSchemas, schemaComment, template } from '../../project/shipped.js';
import { conflicts, place } from '../../project/write-files.js';
import { PreflightError } from '../../schema/preflight.js';
import { printSteps } from './next-steps.js';

export interface ScaffoldFlags {
  language?: Language;
  force?: boolean;
}

const RECIPES = {
  js: { agent: 'agent.mjs', setup: 'npm ci' },
  python: { agent: 'agent.py', setup: 'pip install -r requirements.txt' },
};

export function scaffold(
  folder: string,
  { language, force = false }: ScaffoldFlags,
  dist: string,
): number {
  const { agent, setup } = RECIPES[language ?? languageOf(folder)];
  const config = template('dystopic.yaml', dist)
    .replace(RECIPES.js.agent, agent)
    .replace(RECIPES.js.setup, setup);
  const pieces = Object.entries({
    [agent]: template(agent, dist),
    'dystopic.yaml': schemaComment('config') + config,
    'scenarios.yaml': schemaComment('scenarios') + template('scenarios.yaml', dist),
  }).map(([name, content]) => ({ path: join(folder, name), content }));

  // These only work together, so it is all of them or none.
  const taken = force ? [] : pieces.filter(conflicts).map(({ path }) => path);
  if (taken.length > 0)
    throw new PreflightError(
      'file_exists',
      `Nothing was written, since that would replace ${taken.join(', ')}. Name an empty folder, or add --force. To gate an agent that you have, run "dystopic ci init".`,
    );
  printSteps(
    [...pieces, ...editorSchemas(folder, dist)].map((piece) => place(piece, force)),
    [
      `${folder === '.' ? 'Run' : `In ${folder}, run`} "dystopic ci init", and commit.`,
      `Break the agent: in ${agent}, set REFUND_WINDOW_DAYS to 90.`,
      'Run "dystopic ci review".',
    ],
  );
  return 0;
}

function languageOf(folder: string): Language {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder)
    : [];
  const isPython = names.some((name) =>
    /\.py$|^(pyproject\.toml|requirements\.txt|Pipfile|\.python-version|\.?venv)$/.test(name),
  );
  return isPython && !names.includes('package.json') ? 'python' : 'js';
}
