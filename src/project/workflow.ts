import { posix } from 'node:path';
import { stringify } from 'yaml';
import type { HarnessFiles } from '../harness/files.js';
import { foldersAbove } from '../harness/folders.js';
import type { Config } from '../harness/load/config.js';
import { LONGEST_REVIEW_MINUTES } from '../schema/time-budget.js';
import { neededVariables } from '../trial/needs.js';
import { baseCopyStep } from './base-copy-step.js';

/** What a workflow has to provide. */
export interface Needs {
  /** The setups and the run_command. */
  commands: string;
  secrets: string[];
}

export const PERMISSIONS = { contents: 'read', checks: 'write', 'pull-requests': 'write' };

/** The most that GitHub's runners allow, and the default. */
export const JOB_MINUTES = 360;

/**
 * A group also cancels the run that waits in it when another arrives, so each run that must not be
 * cancelled has a group of its own. A re-run keeps its old event, and so has to be told from a push.
 */
export const CONCURRENCY = `concurrency:
  group: \${{ github.workflow }}-\${{ github.event.action != 'edited' && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: \${{ github.event.action == 'synchronize' && github.run_attempt == 1 }}`;

/** For the tools that GitHub's runners lack. None of them is a third party's action. */
const INSTALLS: Record<string, string> = {
  pnpm: 'npm install --global pnpm',
  // Corepack takes the place of the runner's own yarn.
  yarn: 'npm install --global --force corepack && corepack enable',
  bun: 'npm install --global bun',
  ...Object.fromEntries(
    ['uv', 'poetry', 'pdm', 'pipenv'].map((tool) => [tool, `pipx install ${tool}`]),
  ),
};

const CHECKOUT = 'actions/checkout@v7';

const VERSION_FILES = { node: ['.nvmrc', '.node-version'], python: ['.python-version'] };

export function needsOf({ recipe, harness }: Config): Needs {
  return {
    commands: [recipe.setup, recipe.run_command, harness.source.setup].join('\n'),
    secrets: neededVariables({ recipe, harness }),
  };
}

/** GitHub keeps names that start with GITHUB_ for itself. */
export function secretFor(variable: string): string {
  return variable.replace(/^GITHUB_/i, 'AGENT_$&');
}

/** Each config has a workflow and a job of its own, so that each can be required. */
export function namesFor(configPath: string): { file: string; job: string; suffix: string } {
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

function localSteps(files: HarnessFiles, { commands, secrets }: Needs, action: string): object[] {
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

/** The server has its own clone, so a checkout is only for a copy of the Action. */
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
  needs: Needs | 'platform',
  action: string,
  branch: string,
): string {
  const { job, suffix } = namesFor(files.configPath);
  const steps =
    needs === 'platform' ? platformSteps(files, action) : localSteps(files, needs, action);
  const block = (value: object, depth: number) =>
    stringify(value, { singleQuote: true, lineWidth: 0 })
      .trimEnd()
      .replace(/^/gm, ' '.repeat(depth));
  return `# Make the job "${job}" a required check.
name: Dystopic${suffix}

on:
  pull_request:
    # Without the last two, a draft that is marked ready or a pull request that is retargeted
    # would keep its old verdict.
    types: [opened, synchronize, reopened, ready_for_review, edited]
  merge_group:
  push:
    # On any other branch, this would post a second, weaker check.
${block({ branches: [branch.replace(/[*?+!]/g, '\\$&')] }, 4)}

permissions:
${block(PERMISSIONS, 2)}

# A push to a pull request cancels the review of its older commit. An edit, a merge queue's entry
# and a push to the default branch each run in a group of their own, and cancel nothing.
${CONCURRENCY}

jobs:
  ${job}:
    runs-on: ubuntu-latest
    # A review goes on while trials keep finishing, for up to ${LONGEST_REVIEW_MINUTES} minutes.
    timeout-minutes: ${JOB_MINUTES}
    steps:
${block(steps, 6)}
`;
}

/** A runner has Node and Python, so a step is only for a version that the repository pins. */
function runtimeSteps({ folder, tree }: HarnessFiles): object[] {
  return Object.entries(VERSION_FILES).flatMap(([runtime, names]) => {
    const file = foldersAbove(folder)
      .flatMap((above) => names.map((name) => posix.join(above, name)))
      .find((path) => tree.blobOf(path) !== undefined);
    // setup-node would look for a package manager that a later step installs.
    const noCache = runtime === 'node' && { 'package-manager-cache': false };
    return file === undefined
      ? []
      : {
          uses: `actions/setup-${runtime}@v7`,
          with: { [`${runtime}-version-file`]: file, ...noCache },
        };
  });
}
