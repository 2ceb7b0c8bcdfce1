import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isOwner } from '../../project/code-owners.js';
import { checkGateOwners, readGateOwners, withOwners } from '../../project/gate-owners.js';
import { openProject } from '../../project/open.js';
import { ACTION_COPY, actionCopy, editorSchemas, schemaComment } from '../../project/shipped.js';
import { starterFor } from '../../project/starter.js';
import { namesFor, type Needs, needsOf, secretFor, workflowFor } from '../../project/workflow.js';
import { amend, conflicts, type Piece, place } from '../../project/write-files.js';
import { PreflightError } from '../../schema/preflight.js';
import { printSteps } from './next-steps.js';

export interface InitFlags {
  config?: string;
  action?: string;
  owner?: string[];
  force?: boolean;
  platformSuite?: boolean;
}

const PLATFORM_STEPS = [
  'Register the agent: "odyssey init" if there is no config, then "odyssey push --publish".',
  'Connect the repository: "dystopic repo connect <owner/name> --agent-id <agent> --clone-url <url>".',
  'If the config has no scenarios: "dystopic suites create", then "dystopic scenarios import --suite-id <suite>".',
  'Choose the suite and the gate: "dystopic agents ci-suite set" and "dystopic agents gate set".',
  'On GitHub, add the variable DYSTOPIC_BASE_URL, and the secret DYSTOPIC_API_KEY from "dystopic keys create --name github --role ci".',
];

export async function init(
  { config: named, action, owner: owners = [], force = false, platformSuite = false }: InitFlags,
  dist: string,
): Promise<number> {
  const configFile = named ?? 'dystopic.yaml';
  if (action !== undefined && !/^\w[\w.-]*\/[\w./-]+@[\w./-]+$/.test(action))
    throw new PreflightError(
      'usage',
      `--action must be owner/repo@ref, such as acme/dystopic-action@v1, not "${action}".`,
    );
  const notAnOwner = owners.find((owner) => !isOwner(owner));
  if (notAnOwner !== undefined)
    throw new PreflightError(
      'usage',
      `--owner must be @user, @org/team or an email address, not "${notAnOwner}".`,
    );
  if (!/\.ya?ml$/.test(configFile))
    throw new PreflightError(
      'usage',
      `--config must name a YAML file, such as ${join(configFile, 'dystopic.yaml')}.`,
    );
  const { repository, files, config, problem, branch } = await openProject(configFile);
  const { file, job } = namesFor(files.configPath);
  const workflowWith = (needs: Needs | 'platform') => ({
    path: join(repository.root, file),
    content: workflowFor(files, needs, action ?? `./${ACTION_COPY}`, branch ?? 'main'),
  });
  const copy = action === undefined ? [actionCopy(repository.root, dist)] : [];
  const checksOf = (workflow: Piece) => [
    ...(conflicts(workflow)
      ? [`Check that ${file} runs the Action, or replace it with --force.`]
      : []),
    ...(branch === undefined
      ? [`This clone does not say which branch is the default. If it is not main, correct ${file}.`]
      : []),
  ];
  const gate = await readGateOwners(files, [file], action === undefined ? [ACTION_COPY] : []);
  const ownersPath = join(repository.root, gate.file);
  if (owners.length > 0 && existsSync(ownersPath) && files.tree.blobOf(gate.file) === undefined)
    throw new PreflightError(
      'file_exists',
      `git ignores ${gate.file}, so GitHub would never see it. Take it out of .gitignore.`,
    );
  const owned = owners.length > 0 ? withOwners(gate, owners) : gate.text;
  const placeOwners = () =>
    owners.length > 0 ? [amend({ path: ownersPath, content: owned })] : [];
  const ownership = checkGateOwners({ ...gate, text: owned });
  const lastSteps = [
    ...(ownership.level === 'ok' ? [] : [ownership.text]),
    `On GitHub, in the branch's rules, make "${job}" a required check, and turn on "Require review from Code Owners".`,
  ];
  if (platformSuite) {
    const workflow = workflowWith('platform');
    const placed = [workflow, ...copy].map((piece) => place(piece, force));
    printSteps(
      [...placed, ...placeOwners()],
      [...checksOf(workflow), ...PLATFORM_STEPS, ...lastSteps],
    );
    return 0;
  }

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
  const workflow = workflowWith(needs);
  const ours = [workflow, ...copy, ...editorSchemas(folder, dist)];
  const placed = [
    ...[...(starter?.files ?? [])].map(([name, content]) =>
      place({ path: join(folder, name), content }, false),
    ),
    ...ours.map((piece) => place(piece, force)),
    ...placeOwners(),
  ];

  const [written] = await files.readText([files.configPath]);
  const flag = configFile === 'dystopic.yaml' ? '' : ` --config ${configFile}`;
  printSteps(placed, [
    ...(starter?.advice ?? []),
    ...checksOf(workflow),
    ...(config && !written?.text.includes('$schema=')
      ? [`For help in your editor, start ${configFile} with: ${schemaComment('config').trim()}`]
      : []),
    `Run "odyssey doctor${flag}", and commit.`,
    `Change the agent, and run "dystopic ci review${flag}".`,
    ...(needs.secrets.length > 0
      ? [`On GitHub, add as secrets of the repository: ${needs.secrets.map(secretFor).join(', ')}.`]
      : []),
    ...lastSteps,
  ]);
  return 0;
}
