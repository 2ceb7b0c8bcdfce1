import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../../project/package-manager.js';
import { editorSchemas, schemaComment, template } from '../../project/shipped.js';
import { differsOnDisk, writeGenerated } from '../../project/write-files.js';
import { PreflightError } from '../../schema/preflight.js';
import { printSteps } from './next-steps.js';

export interface ScaffoldFlags {
  language?: Language;
  force?: boolean;
}

const STARTERS = {
  js: { agent: 'agent.mjs', setup: 'npm ci' },
  python: { agent: 'agent.py', setup: 'pip install -r requirements.txt' },
};

export function scaffold(
  folder: string,
  { language, force = false }: ScaffoldFlags,
  dist: string,
): number {
  const { agent, setup } = STARTERS[language ?? languageOf(folder)];
  const config = template('dystopic.yaml', dist)
    .replace(STARTERS.js.agent, agent)
    .replace(STARTERS.js.setup, setup);
  const starterFiles = Object.entries({
    [agent]: template(agent, dist),
    'dystopic.yaml': schemaComment('config') + config,
    'scenarios.yaml': schemaComment('scenarios') + template('scenarios.yaml', dist),
  }).map(([name, content]) => ({ path: join(folder, name), content }));

  // The starter files only work together, so write all of them or none.
  const taken = force ? [] : starterFiles.filter(differsOnDisk).map(({ path }) => path);
  if (taken.length > 0)
    throw new PreflightError(
      'file_exists',
      `Nothing was written, since that would replace ${taken.join(', ')}. Name an empty folder, or add --force. To set up the check for an existing agent, run "dystopic ci init".`,
    );
  printSteps(
    [...starterFiles, ...editorSchemas(folder, dist)].map((generated) =>
      writeGenerated(generated, force),
    ),
    [
      `${folder === '.' ? 'Run' : `In ${folder}, run`} "dystopic ci init", then commit the new files.`,
      `Break the agent on purpose: in ${agent}, set REFUND_WINDOW_DAYS to 90.`,
      'Run "dystopic ci review" to see the regression caught.',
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
