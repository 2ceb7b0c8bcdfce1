import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { exec } from '@actions/exec';
import { which } from '@actions/io';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';
import { oneLine } from '../text/phrases.js';

/** Settings for our own git calls. They travel in the environment, out of sight of `ps`. */
export type GitSettings = readonly (readonly [key: string, value: string])[];

export interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  settings?: GitSettings;
}

export interface GitOutput {
  code: number;
  stdout: Buffer;
  stderr: string;
}

const QUIET_SETTINGS: GitSettings = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['core.splitIndex', 'false'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
];

/** Looked up once, since that takes as long as most calls. */
let program: Promise<string> | undefined;

export class Repository {
  private constructor(
    readonly root: string,
    /** The git directory that all worktrees share. */
    readonly gitDir: string,
    private readonly settings: GitSettings,
    /** A further folder of objects to read. */
    readonly borrowed?: string,
  ) {}

  /** Finds the repository around `file`, which need not exist, and the file's path within it. */
  static async around(
    file: string,
    settings: GitSettings = [],
  ): Promise<{ repository: Repository; path: string }> {
    let folder = dirname(resolve(file));
    while (!existsSync(folder)) folder = dirname(folder);
    const { code, stdout, stderr } = await new Repository(folder, '', settings).attempt([
      'rev-parse',
      '--path-format=absolute',
      '--show-toplevel',
      '--git-common-dir',
      '--show-prefix',
    ]);
    if (code !== 0) {
      throw new PreflightError(
        'not_a_repository',
        `git cannot open a repository at ${folder} (${oneLine(stderr)}). ` +
          'Run this inside a clone, or run "git init" first; in a workflow, put actions/checkout before this step.',
      );
    }
    const [root = '', gitDir = '', prefix = ''] = stdout.toString().split('\n');
    const path = prefix + relative(folder, resolve(file)).replaceAll(sep, '/');
    return { repository: new Repository(root, gitDir, settings), path };
  }

  static async create(folder: string, settings: GitSettings): Promise<Repository> {
    const repository = new Repository(folder, join(folder, '.git'), settings);
    await repository.bytes(['init', '--template=']);
    return repository;
  }

  /** The user's own clone of a submodule, if they have checked it out. */
  async submodule(path: string): Promise<Repository | undefined> {
    const marker = join(this.root, path, '.git');
    return existsSync(marker)
      ? (await Repository.around(marker, this.settings)).repository
      : undefined;
  }

  with(settings: GitSettings): Repository {
    return new Repository(this.root, this.gitDir, [...this.settings, ...settings], this.borrowed);
  }

  borrowing(objects: string): Repository {
    return new Repository(this.root, this.gitDir, this.settings, objects);
  }

  environment({ env, settings = [] }: GitOptions = {}): Record<string, string> {
    const inherited = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    const all = [...QUIET_SETTINGS, ...this.settings, ...settings];
    const variables = { ...process.env, ...env } as Record<string, string>;
    all.forEach(([key, value], index) => {
      variables[`GIT_CONFIG_KEY_${inherited + index}`] = key;
      variables[`GIT_CONFIG_VALUE_${inherited + index}`] = value;
    });
    // Quoted, since the variable is a list.
    if (this.borrowed !== undefined)
      variables.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(this.borrowed);
    const total = String(inherited + all.length);
    return { ...variables, GIT_CONFIG_COUNT: total, GIT_TERMINAL_PROMPT: '0' };
  }

  async attempt(args: string[], options: GitOptions = {}): Promise<GitOutput> {
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const run = (git: string) =>
      exec(`"${git}"`, args, {
        cwd: this.root,
        env: this.environment(options),
        input: options.input === undefined ? undefined : Buffer.from(options.input),
        silent: true,
        ignoreReturnCode: true,
        listeners: { stdout: (data) => stdout.push(data), stderr: (data) => stderr.push(data) },
      });
    const code = await (program ??= which('git', true)).then(run).catch((error: unknown) => {
      const cause = messageOf(error).split('. ')[0] ?? '';
      throw new PreflightError('git_failed', `${cause}. Install git 2.34 or later, on PATH.`);
    });
    return { code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
  }

  async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const { code, stdout, stderr } = await this.attempt(args, options);
    if (code === 0) return stdout;
    throw new PreflightError('git_failed', `"git ${args.join(' ')}" failed: ${oneLine(stderr)}`);
  }

  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().trim();
  }

  /** For questions to which git answers "none" by failing. */
  async lookUp(args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return code === 0 ? stdout.toString().trim() : undefined;
  }
}
