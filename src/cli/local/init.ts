// `dystopic ci init`: writes the workflow and a starter config, then prints the next steps.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isOwner } from '../../project/code-owners.js';
import { checkGateOwners, readGateOwners, withOwners } from '../../project/gate-owners.js';
import { openProject } from '../../project/open.js';
import { ACTION_COPY, actionCopy, editorSchemas, schemaComment } from '../../project/shipped.js';
import { starterFor } from '../../project/starter.js';
import {
  workflowNamesFor,
  type WorkflowRequirements,
  requirementsOf,
  secretFor,
  workflowFor,
} from '../../project/workflow.js';
import {
  writeExtended,
  differsOnDisk,
  type GeneratedFile,
  writeGenerated,
} from '../../project/write-files.js';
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
  'Register the agent: run "odyssey init" if there is no config, then "odyssey push --publish".',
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
  const { file, job } = workflowNamesFor(files.configPath);
  const workflowWith = (requirements: WorkflowRequirements | 'platform') => ({
    path: join(repository.root, file),
    content: workflowFor(files, requirements, action ?? `./${ACTION_COPY}`, branch ?? 'main'),
  });
  const copy = action === undefined ? [actionCopy(repository.root, dist)] : [];
  const stepsToVerify = (workflow: GeneratedFile) => [
    ...(differsOnDisk(workflow)
      ? [`Check that ${file} runs the Action, or replace it with --force.`]
      : []),
    ...(branch === undefined
      ? [
          `The default branch could not be detected. If it is not main, change the branch under "push" in ${file}.`,
        ]
      : []),
  ];
  const gate = await readGateOwners(files, [file], action === undefined ? [ACTION_COPY] : []);
  const ownersPath = join(repository.root, gate.file);
  if (owners.length > 0 && existsSync(ownersPath) && files.tree.blobOf(gate.file) === undefined)
    throw new PreflightError(
      'file_exists',
      `git ignores ${gate.file}, so GitHub would never see it. Remove it from .gitignore.`,
    );
  const ownersText = owners.length > 0 ? withOwners(gate, owners) : gate.text;
  const writeOwners = () =>
    owners.length > 0 ? [writeExtended({ path: ownersPath, content: ownersText })] : [];
  const ownership = checkGateOwners({ ...gate, text: ownersText });
  const lastSteps = [
    ...(ownership.level === 'ok' ? [] : [ownership.text]),
    `On GitHub, in the default branch's protection rules, make "${job}" a required check, and turn on "Require review from Code Owners".`,
  ];
  if (platformSuite) {
    const workflow = workflowWith('platform');
    const results = [workflow, ...copy].map((generated) => writeGenerated(generated, force));
    printSteps(
      [...results, ...writeOwners()],
      [...stepsToVerify(workflow), ...PLATFORM_STEPS, ...lastSteps],
    );
    return 0;
  }

  if (problem) throw problem;
  const nestedConfig = files.tree.paths.find(
    (path) =>
      path.endsWith('/dystopic.yaml') &&
      (files.folder === '.' || path.startsWith(`${files.folder}/`)),
  );
  if (!config && named === undefined && nestedConfig !== undefined)
    throw new PreflightError(
      'usage',
      `There is a config at ${nestedConfig}. To use it, pass its path with --config. To create a new config here, pass --config dystopic.yaml.`,
    );

  const folder = dirname(resolve(configFile));
  const starter = config ? undefined : await starterFor(files);
  const requirements = config
    ? requirementsOf(config)
    : { commands: starter?.setup ?? '', secrets: starter?.secrets ?? [] };
  const workflow = workflowWith(requirements);
  const ours = [workflow, ...copy, ...editorSchemas(folder, dist)];
  const results = [
    ...[...(starter?.files ?? [])].map(([name, content]) =>
      writeGenerated({ path: join(folder, name), content }, false),
    ),
    ...ours.map((generated) => writeGenerated(generated, force)),
    ...writeOwners(),
  ];

  const [written] = await files.readText([files.configPath]);
  const flag = configFile === 'dystopic.yaml' ? '' : ` --config ${configFile}`;
  printSteps(results, [
    ...(starter?.advice ?? []),
    ...stepsToVerify(workflow),
    ...(config && !written?.text.includes('$schema=')
      ? [
          `For autocompletion in your editor, add this as the first line of ${configFile}: ${schemaComment('config').trim()}`,
        ]
      : []),
    `Run "odyssey doctor${flag}" to check the setup, then commit these files.`,
    `Make a change to the agent, then run "dystopic ci review${flag}" to review it.`,
    ...(requirements.secrets.length > 0
      ? [
          `On GitHub, add these repository secrets: ${requirements.secrets.map(secretFor).join(', ')}.`,
        ]
      : []),
    ...lastSteps,
  ]);
  return 0;
}
