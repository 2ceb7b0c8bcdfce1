import { dirname, join, resolve } from 'node:path';
import { openProject } from '../project/open.js';
import { ACTION_COPY, actionCopy, editorSchemas, schemaComment } from '../project/shipped.js';
import { starterFor } from '../project/starter.js';
import { namesFor, needsOf, workflowFor } from '../project/workflow.js';
import { place } from '../project/write-files.js';
import { PreflightError } from '../schema/preflight.js';
import { printSteps } from './steps.js';

export interface InitFlags {
  config: string;
  action?: string;
  force?: boolean;
}

export async function init(
  { config: configFile, action, force = false }: InitFlags,
  dist: string,
): Promise<number> {
  if (action !== undefined && !/^\w[\w.-]*\/[\w./-]+@[\w./-]+$/.test(action))
    throw new PreflightError(
      'usage',
      `--action must be owner/repo@ref, such as acme/dystopic-action@v1, not "${action}".`,
    );
  if (!/\.ya?ml$/.test(configFile))
    throw new PreflightError(
      'usage',
      `--config must name a YAML file, such as ${join(configFile, 'dystopic.yaml')}.`,
    );
  const { repository, files, config, problem, branch } = await openProject(configFile);
  if (problem) throw problem;

  const folder = dirname(resolve(configFile));
  const starter = config ? undefined : await starterFor(files);
  const needs = config
    ? needsOf(config)
    : { commands: starter?.setup ?? '', secrets: starter?.secrets ?? [] };
  const { file, job } = namesFor(files.configPath);
  const ours = [
    {
      path: join(repository.root, file),
      content: workflowFor(files, needs, action ?? `./${ACTION_COPY}`, branch),
    },
    ...(action === undefined ? [actionCopy(repository.root, dist)] : []),
    ...editorSchemas(folder, dist),
  ];
  const placed = [
    ...[...(starter?.files ?? [])].map(([name, content]) =>
      place({ path: join(folder, name), content }, force),
    ),
    ...ours.map((piece) => place(piece, force)),
  ];

  const [written] = await files.readText([files.configPath]);
  const flag = configFile === 'dystopic.yaml' ? '' : ` --config ${configFile}`;
  printSteps(placed, [
    ...(starter?.advice ?? []),
    ...(config && !written?.text.includes('$schema=')
      ? [`For help in your editor, start ${configFile} with: ${schemaComment('config').trim()}`]
      : []),
    `Run "odyssey doctor${flag}", and commit.`,
    `Change the agent, and run "dystopic ci review${flag}".`,
    ...(needs.secrets.length > 0
      ? [`On GitHub, add as secrets of the repository: ${needs.secrets.join(', ')}.`]
      : []),
    `On GitHub, make "${job}" a required check, and require a code owner's review for .github/.`,
  ]);
  return 0;
}
