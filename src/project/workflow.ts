// Generates the GitHub workflow that `ci init` writes.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import type { HarnessFiles } from '../harness/files.js';
import { foldersAbove } from '../harness/folders.js';
import type { Config } from '../harness/load/config.js';
import { LONGEST_REVIEW_MINUTES } from '../schema/time-budget.js';
import { neededVariables } from '../trial/needs.js';
import { baseCopyStep } from './base-copy-step.js';

/** What the workflow must provide for the agent to run. */
export interface WorkflowRequirements {
  /** The config's setup and run commands, which are searched for tools to install. */
  commands: string;
  secrets: string[];
}

export const PERMISSIONS = { contents: 'read', checks: 'write', 'pull-requests': 'write' };

/** The default job timeout, which is also the maximum on GitHub-hosted runners. */
export const JOB_MINUTES = 360;

/**
 * Even without cancel-in-progress, a new run cancels the queued run in its group, so each run that
 * must not be cancelled gets its own group. `run_attempt` stops a re-run, which keeps its old
 * event, from cancelling the review of a newer push.
 */
export const CONCURRENCY = `concurrency:
  group: \${{ github.workflow }}-\${{ github.event.action != 'edited' && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: \${{ github.event.action == 'synchronize' && github.run_attempt == 1 }}`;

/** Install commands for tools that GitHub's runners lack. They avoid third-party actions. */
const INSTALLS: Record<string, string> = {
  pnpm: 'npm install --global pnpm',
  // --force lets Corepack replace the runner's preinstalled yarn.
  yarn: 'npm install --global --force corepack && corepack enable',
  bun: 'npm install --global bun',
  ...Object.fromEntries(
    ['uv', 'poetry', 'pdm', 'pipenv'].map((tool) => [tool, `pipx install ${tool}`]),
  ),
};

const CHECKOUT = 'actions/checkout@v7';

const VERSION_FILES = { node: ['.nvmrc', '.node-version'], python: ['.python-version'] };

export function requirementsOf({ recipe, harness }: Config): WorkflowRequirements {
  return {
    commands: [recipe.setup, recipe.run_command, harness.source.setup].join('\n'),
    secrets: neededVariables({ recipe, harness }),
  };
}

/** The name of the secret for a variable. GitHub reserves names that start with GITHUB_. */
export function secretFor(variable: string): string {
  return variable.replace(/^GITHUB_/i, 'AGENT_$&');
}

/** Each config gets its own workflow and job, so that each can be a required check. */
export function workflowNamesFor(configPath: string): {
  file: string;
  job: string;
  suffix: string;
} {
  const slug = configPath
    .replace(/(^|\/)dystopic\.yaml$/, '')
    .replace(/[^A-Za-z\d-]/g, (letter) =>
      letter === '/' ? '_' : `_${letter.charCodeAt(0).toString(16)}`,
    );
  const suffix = slug && `-${slug}`;
  return { file: `.github/workflows/dystopic${suffix}.yml`, job: `regression${suffix}`, suffix };
}

function configInput({ configPath }: HarnessFiles): object | undefined {
  return configPath === 'dystopic.yaml' ? undefined : { config: configPath };
}

function isCopy(action: string): boolean {
  return action.startsWith('./');
}

function localSteps(
  files: HarnessFiles,
  { commands, secrets }: WorkflowRequirements,
  action: string,
): object[] {
  const tools = Object.keys(INSTALLS).filter((tool) =>
    new RegExp(`(^|[\\s;&|(])${tool}(\\s|$)`).test(commands),
  );
  return [
    {
      uses: CHECKOUT,
      with: {
        'persist-credentials': false,
        submodules: files.tree.submodules.size > 0 ? 'recursive' : undefined,
      },
    },
    ...(isCopy(action) ? [baseCopyStep(posix.normalize(action))] : []),
    ...runtimeSteps(files),
    ...tools.map((tool) => ({ run: INSTALLS[tool] })),
    {
      name: 'Dystopic',
      uses: action,
      with: configInput(files),
      env:
        secrets.length > 0
          ? Object.fromEntries(secrets.map((name) => [name, `\${{ secrets.${secretFor(name)} }}`]))
          : undefined,
    },
  ];
}

/** The platform has its own clone, so a checkout is needed only to run a copy of the Action. */
function platformSteps(files: HarnessFiles, action: string): object[] {
  const inputs = {
    'platform-suite': true,
    'base-url': '${{ vars.DYSTOPIC_BASE_URL }}',
    'api-key': '${{ secrets.DYSTOPIC_API_KEY }}',
  };
  return [
    ...(isCopy(action)
      ? [
          { uses: CHECKOUT, with: { 'persist-credentials': false } },
          baseCopyStep(posix.normalize(action)),
        ]
      : []),
    { name: 'Dystopic', uses: action, with: { ...inputs, ...configInput(files) } },
  ];
}

export function workflowFor(
  files: HarnessFiles,
  requirements: WorkflowRequirements | 'platform',
  action: string,
  branch: string,
): string {
  const { job, suffix } = workflowNamesFor(files.configPath);
  const steps =
    requirements === 'platform'
      ? platformSteps(files, action)
      : localSteps(files, requirements, action);
  const block = (value: object, depth: number) =>
    stringify(value, { singleQuote: true, lineWidth: 0 })
      .trimEnd()
      .replace(/^/gm, ' '.repeat(depth));
  return `# Make the job "${job}" a required check, so that a failure blocks the merge.
name: Dystopic${suffix}

on:
  pull_request:
    # ready_for_review and edited start a new review when a draft is marked ready or the base
    # branch is changed. Without them, the old verdict would stay.
    types: [opened, synchronize, reopened, ready_for_review, edited]
  merge_group:
  push:
    # Stores results for later pull requests to reuse. List only the default branch: a push has no
    # base to compare with, so on a pull request's branch it would post a second, weaker check.
${block({ branches: [branch.replace(/[*?+!]/g, '\\$&')] }, 4)}

permissions:
${block(PERMISSIONS, 2)}

# A push to a pull request cancels the review of its older commit. Other runs (a title edit, a
# merge queue entry, a push to the default branch) each get their own group, and cancel nothing.
${CONCURRENCY}

jobs:
  ${job}:
    runs-on: ubuntu-latest
    # A review continues as long as trials keep finishing, for up to ${LONGEST_REVIEW_MINUTES} minutes.
    timeout-minutes: ${JOB_MINUTES}
    steps:
${block(steps, 6)}
`;
}

/** Runners come with Node and Python, so add a setup step only if the repository pins a version. */
function runtimeSteps({ folder, tree }: HarnessFiles): object[] {
  return Object.entries(VERSION_FILES).flatMap(([runtime, names]) => {
    const file = foldersAbove(folder)
      .flatMap((above) => names.map((name) => posix.join(above, name)))
      .find((path) => tree.blobOf(path) !== undefined);
    // setup-node's cache would fail on a package manager that only a later step installs.
    const noCache = runtime === 'node' && { 'package-manager-cache': false };
    return file === undefined
      ? []
      : {
          uses: `actions/setup-${runtime}@v7`,
          with: { [`${runtime}-version-file`]: file, ...noCache },
        };
  });
}
