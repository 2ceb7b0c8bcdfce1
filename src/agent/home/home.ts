import { mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isWithin, pathVariable } from '../../process/path.js';
import { homeFolders, type Scratch } from '../../process/scratch.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Environment } from '../environment.js';
import {
  joinRelative,
  isCommonFolder,
  isShared,
  PACKAGE_CACHES,
  LOCATION_VARIABLES,
} from './layout.js';
import { HomeMirror } from './mirror.js';
import { chainUserPackages, redirectNpm } from './tools.js';

const WINDOWS = process.platform === 'win32';

/** One of the user's folders (`source`), and the side's own folder that replaces it (`target`). */
interface Redirect {
  variable?: string;
  source: string;
  target: string;
  /** Where such a folder usually is within a home, such as `.cache`. */
  usualPath: string;
}

/**
 * A private home and temporary folder for one side, or for the handlers and scorers. With a shared
 * home, the second setup would overwrite what the first installed, and both sides would run the
 * same code.
 */
export class Home {
  /** Add these to the environment of every process that uses this home. */
  readonly variables: Environment;
  readonly folder: string;
  private readonly temp: string;
  private readonly usersHome?: string;
  private readonly redirects: Redirect[] = [];
  private readonly programFolders: string[];
  private kept = new Set<string>();

  /** `owner` is the `newPath` that this home belongs to. No file is touched until `fill`. */
  constructor(
    private readonly scratch: Scratch,
    owner: string,
    private readonly env: Environment,
  ) {
    ({ HOME: this.folder, TMPDIR: this.temp } = homeFolders(owner));
    const home = resolve((WINDOWS ? env.USERPROFILE : env.HOME) || homedir());
    // A container's user may have the root folder for a home.
    if (scratch.showsUsersFiles && home !== dirname(home)) this.usersHome = home;
    for (const [variable, usualPath] of Object.entries(LOCATION_VARIABLES)) {
      const [source = ''] = env[variable]?.split(delimiter) ?? [];
      if (isAbsolute(source) && scratch.showsUsersFiles)
        this.redirects.push({ variable, source, target: this.relocate(source), usualPath });
    }
    if (this.usersHome)
      this.redirects.push({ source: this.usersHome, target: this.folder, usualPath: '' });

    const path = pathVariable(env);
    this.programFolders = env[path]?.split(delimiter) ?? [];
    this.variables = {
      ...Object.fromEntries(
        this.redirects.flatMap(({ variable, target }) => (variable ? [[variable, target]] : [])),
      ),
      HOME: this.folder,
      ...(this.usersHome && { DYSTOPIC_USER_HOME: this.usersHome }),
      ...(WINDOWS && { USERPROFILE: this.folder }),
      TMPDIR: this.temp,
      TMP: this.temp,
      TEMP: this.temp,
      ...(path in env && { [path]: this.searchPath().join(delimiter) }),
    };
  }

  /**
   * Creates the folders, and mirrors the user's files into them. `setup` is the command that will
   * install there.
   */
  fill(setup: string | undefined): void {
    const { redirects, usersHome, env } = this;
    for (const folder of [this.folder, this.temp]) mkdirSync(folder, { recursive: true });
    for (const { target } of redirects) mkdirSync(target, { recursive: true });
    if (usersHome) {
      const base = env.PYTHONUSERBASE ?? join(usersHome, '.local');
      chainUserPackages(base, this.relocate(base));
    }
    if (setup !== undefined) this.createPackageCaches(setup);
    const mirror = new HomeMirror({
      hasSetup: setup !== undefined,
      programFolders: this.programFolders,
      scratchRoot: this.scratch.root,
    });
    for (const { source, target, usualPath } of redirects) mirror.add(source, target, usualPath);
    if (setup === undefined) return;
    const visible = this.scratch.showsUsersFiles ? env : {};
    const relocate = (path: string) => this.relocate(path);
    Object.assign(this.variables, redirectNpm(this.folder, this.npmPrefix, visible, relocate));
  }

  /** Records the current files as the setup's work, which `clear` leaves in place. */
  keepPresent(): void {
    this.kept = new Set(this.entries());
  }

  /** Removes what the agent has added since `keepPresent`. */
  async clear(): Promise<void> {
    const added = this.entries().filter((path) => !this.kept.has(path));
    for (const folder of [this.folder, this.temp]) {
      const own = added.filter((path) => isWithin(folder, path));
      await this.scratch.remove(
        folder,
        own.map((path) => relative(folder, path)),
      );
    }
  }

  private entries(): string[] {
    const list = (folder: string) =>
      orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    const under = (parent: string): string[] =>
      list(join(this.folder, parent)).flatMap((entry) => {
        const path = joinRelative(parent, entry.name);
        // Shared folders hold downloads such as models, not state from a trial, so they are kept.
        if (isShared(path)) return [];
        return entry.isDirectory() && isCommonFolder(path) ? under(path) : join(this.folder, path);
      });
    return [...under(''), ...list(this.temp).map(({ name }) => join(this.temp, name))];
  }

  private get npmPrefix(): string {
    return join(this.folder, '.npm-own');
  }

  /** Maps one of the user's paths to the matching path in this home. */
  private relocate(path: string): string {
    const { usersHome, folder } = this;
    if (usersHome && isWithin(usersHome, path)) return join(folder, relative(usersHome, path));
    return join(folder, '.elsewhere', resolve(path).replace(':', ''));
  }

  /**
   * The new PATH. Each of the user's folders that a setup could install into is preceded by this
   * home's version of it.
   */
  private searchPath(): string[] {
    const mirrored = this.programFolders.flatMap((folder) => {
      const redirect = this.redirects.find(
        ({ source }) => isAbsolute(folder) && isWithin(source, folder),
      );
      const usualPath =
        redirect &&
        joinRelative(redirect.usualPath, relative(redirect.source, folder).replaceAll(sep, '/'));
      return usualPath === undefined || isShared(usualPath)
        ? folder
        : [this.relocate(folder), folder];
    });
    const npmPrograms = WINDOWS ? this.npmPrefix : join(this.npmPrefix, 'bin');
    return [npmPrograms, ...mirrored, join(this.folder, '.local', 'bin')];
  }

  /**
   * Creates the setup's package caches in the user's home, so that they are shared. A cache first
   * created in a side's home would be deleted with it, and a workflow could never save it.
   */
  private createPackageCaches(setup: string): void {
    const caches = setup.match(/[a-z]+/g)?.flatMap((word) => PACKAGE_CACHES.get(word) ?? []) ?? [];
    for (const cache of caches) {
      const redirect = this.redirects.find(({ usualPath }) =>
        cache.startsWith(joinRelative(usualPath, '')),
      );
      if (redirect)
        orNothing(() =>
          mkdirSync(join(redirect.source, cache.slice(redirect.usualPath.length)), {
            recursive: true,
          }),
        );
    }
  }
}
