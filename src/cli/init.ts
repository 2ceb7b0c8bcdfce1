import { dirname, join, resolve } from 'node:path';
import { openProject } from '../project/open.js';
import { ACTION_COPY, actionCopy, editorSchemas, schemaComment } from '../project/shipped.js';
import { starterFor } from '../project/starter.js';
import { namesFor, needsOf, secretFor, workflowFor } from '../project/workflow.js';
import { conflicts, place } from '../project/write-files.js';
import { PreflightError } from '../schema/preflight.js';
import { printSteps } from './steps.js';

export interface InitFlags {
  config?: string;
  action?: string;
  force?: boolean;
}

export async function init(
  { config: named, action, force = false }: InitFlags,
  dist: string,
): Promise<number> {
  const configFile = named ?? 'dystopic.yaml';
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
  const inner = files.tree.paths.find(
    (path) =>
      path.endsWith('/dystopic.yaml') &&
      (files.folder === '.' || path.startsWith(`${files.folder}/`)),
  );
  if (!config && named === undefined && inner !== undefined)
    throw new PreflightError(
      'usage',
      `There is a config at ${inner}. Name it with --config; or, for a new one here, pass --config dystopic.yaml.`,
    );

  const folder = dirname(resolve(configFile));
  const starter = config ? undefined : await starterFor(files);
  const needs = config
    ? needsOf(config)
    : { commands: starter?.setup ?? '', secrets: starter?.secrets ?? [] };
  const { file, job } = namesFor(files.configPath);
  const workflow = {
    path: join(repository.root, file),
    content: workflowFor(files, needs, action ?? `./${ACTION_COPY}`, branch ?? 'main'),
  };
  const ours = [
    workflow,
    ...(action === undefined ? [actionCopy(repository.root, dist)] : []),
    ...editorSchemas(folder, dist),
  ];
  const placed = [
    ...[...(starter?.files ?? [])].map(([name, content]) =>
      place({ path: join(folder, name), content }, false),
    ),
    ...ours.map((piece) => place(piece, force)),
  ];

  const [written] = await files.readText([files.configPath]);
  const flag = configFile === 'dystopic.yaml' ? '' : ` --config ${configFile}`;
  printSteps(placed, [
    ...(starter?.advice ?? []),
    ...(conflicts(workflow)
      ? [`Check that ${file} runs the Action, or replace it with --force.`]
      : []),
    ...(branch === undefined
      ? [`This clone does not say which branch is the default. If it is not main, correct ${file}.`]
      : []),
    ...(config && !written?.text.includes('$schema=')
      ? [`For help in your editor, start ${configFile} with: ${schemaComment('config').trim()}`]
      : []),
    `Run "odyssey doctor${flag}", and commit.`,
    `Change the agent, and run "dystopic ci review${flag}".`,
    ...(needs.secrets.length > 0
      ? [`On GitHub, add as secrets of the repository: ${needs.secrets.map(secretFor).join(', ')}.`]
      : []),
    `On GitHub, make "${job}" a required check, and require a code owner's review for .github/.`,
  ]);
  return 0;
}
