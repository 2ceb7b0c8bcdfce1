import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { exec } from '@actions/exec';
import { findProgram } from '../process/path.js';
import { PreflightError } from '../schema/preflight.js';
import { oneLine } from '../text/phrases.js';

/**
 * Config for our own git calls. It is passed in the environment so that `ps` cannot show tokens.
 */
export type GitSettings = readonly (readonly [key: string, value: string])[];

export interface GitOptions {
  env?: Record<string, string>;
  settings?: GitSettings;
}

export interface GitOutput {
  code: number;
  stdout: string;
  stderr: string;
}

const QUIET_SETTINGS: GitSettings = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['core.splitIndex', 'false'],
  ['core.safecrlf', 'false'],
  ['core.longpaths', 'true'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
];

/** Set when we run inside a git hook. They would point every git call at the hook's repository. */
const SET_FOR_HOOKS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

/** Options that apply to every git call on one repository. */
interface Setup extends GitOptions {
  /** An extra object folder for git to read from. */
  extraObjects?: string;
  /** Only for `fetch` and `ls-remote`. */
  fetchSettings?: GitSettings;
  /** The environment to use instead of `process.env`. */
  inherited?: NodeJS.ProcessEnv;
}

export class Repository {
  private constructor(
    readonly root: string,
    /** The git directory that all worktrees share. */
    readonly gitDir: string,
    readonly setup: Setup,
  ) {}

  /** Finds the repository around `file`, which need not exist, and the file's path within it. */
  static async around(
    file: string,
    setup: Setup = {},
  ): Promise<{ repository: Repository; path: string }> {
    let folder = dirname(resolve(file));
    while (!existsSync(folder)) folder = dirname(folder);
    const { code, stdout, stderr } = await new Repository(folder, '', setup).attempt([
      'rev-parse',
      '--path-format=absolute',
      '--show-toplevel',
      '--git-common-dir',
      '--show-prefix',
    ]);
    if (code !== 0) {
      // For a repository owned by another user, git's own message already gives the fix.
      const advice = stderr.includes('safe.directory')
        ? ''
        : ' Run this inside a clone, or run "git init" first; in a workflow, put actions/checkout before this step.';
      throw new PreflightError(
        'not_a_repository',
        `git cannot open a repository at ${folder} (${oneLine(stderr)}).${advice}`,
      );
    }
    const [root = '', gitDir = '', prefix = ''] = stdout.split('\n');
    const path = prefix + relative(folder, resolve(file)).replaceAll(sep, '/');
    return { repository: new Repository(root, gitDir, setup), path };
  }

  static async create(folder: string, setup: Setup): Promise<Repository> {
    const repository = new Repository(folder, join(folder, '.git'), setup);
    await repository.text(['init', '--template=']);
    return repository;
  }

  /** The user's own clone of a submodule, if they have checked it out. */
  async submodule(path: string): Promise<Repository | undefined> {
    const marker = join(this.root, path, '.git');
    return existsSync(marker)
      ? (await Repository.around(marker, this.setup)).repository
      : undefined;
  }

  /** The paths of the submodules in the index, whether or not they are checked out. */
  async submodulePaths(): Promise<string[]> {
    const rows = String(await this.bytes(['ls-files', '--stage', '-z'])).split('\0');
    return rows.flatMap((row) => /^160000 [^\t]*\t(.*)/s.exec(row)?.[1] ?? []);
  }

  with({ settings = [], ...rest }: Setup): Repository {
    const all = [...(this.setup.settings ?? []), ...settings];
    return new Repository(this.root, this.gitDir, { ...this.setup, ...rest, settings: all });
  }

  environment({ env, settings = [] }: GitOptions = {}): Record<string, string> {
    const around = this.setup.inherited ?? process.env;
    const inherited = Number(around.GIT_CONFIG_COUNT ?? 0);
    const all = [...QUIET_SETTINGS, ...(this.setup.settings ?? []), ...settings];
    const own = Object.entries(around).filter(([name]) => !SET_FOR_HOOKS.test(name));
    const variables = { ...Object.fromEntries(own), ...this.setup.env, ...env } as Record<
      string,
      string
    >;
    all.forEach(([key, value], index) => {
      variables[`GIT_CONFIG_KEY_${inherited + index}`] = key;
      variables[`GIT_CONFIG_VALUE_${inherited + index}`] = value;
    });
    // Quoted, since the variable is a list.
    if (this.setup.extraObjects !== undefined)
      variables.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(this.setup.extraObjects);
    const total = String(inherited + all.length);
    return { ...variables, GIT_CONFIG_COUNT: total, GIT_TERMINAL_PROMPT: '0' };
  }

  async attempt(args: string[]): Promise<GitOutput> {
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const code = await exec(`"${gitProgram()}"`, args, {
      cwd: this.root,
      env: this.environment(),
      silent: true,
      ignoreReturnCode: true,
      listeners: { stdout: (data) => stdout.push(data), stderr: (data) => stderr.push(data) },
    });
    return {
      code,
      stdout: Buffer.concat(stdout).toString(),
      stderr: Buffer.concat(stderr).toString(),
    };
  }

  async text(args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(args);
    if (code === 0) return stdout.trim();
    throw failure(args, stderr);
  }

  /**
   * Runs git and returns the first `mostBytes` of its raw output. Use this for file contents and
   * listings: `exec` splits output into lines, which takes quadratic time on a long line.
   */
  bytes(args: string[], { input = '', mostBytes = Infinity } = {}): Promise<Buffer> {
    const options = {
      cwd: this.root,
      env: this.environment(),
      encoding: 'buffer',
      maxBuffer: mostBytes,
    } as const;
    return new Promise((resolve, reject) => {
      const { stdin } = execFile(gitProgram(), args, options, (error, stdout, stderr) =>
        error && stdout.length < mostBytes
          ? reject(failure(args, String(stderr)))
          : resolve(stdout),
      );
      stdin?.on('error', () => undefined).end(input);
    });
  }

  /** Returns undefined if git fails. For commands that report "not found" by their exit code. */
  async lookUp(args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return code === 0 ? stdout.trim() : undefined;
  }
}

let program: string | undefined;

function gitProgram(): string {
  program ??= findProgram('git');
  if (program !== undefined) return program;
  throw new PreflightError('git_failed', 'git was not found. Install git 2.34 or later, on PATH.');
}

function failure(args: string[], stderr: string): PreflightError {
  return new PreflightError('git_failed', `"git ${args.join(' ')}" failed: ${oneLine(stderr)}`);
}
