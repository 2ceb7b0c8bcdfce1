import { mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isWithin, pathVariable } from '../../process/path.js';
import { homeFolders, type Scratch } from '../../process/scratch.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Environment } from '../environment.js';
import { inside, isCommonFolder, isShared, PACKAGE_CACHES, PLACE_VARIABLES } from './layout.js';
import { HomeMirror } from './mirror.js';
import { chainUserPackages, redirectNpm } from './tools.js';

const WINDOWS = process.platform === 'win32';

/** One of the user's folders, and the side's own that takes its place. */
interface Move {
  variable?: string;
  source: string;
  target: string;
  place: string;
}

/**
 * A home and a temporary folder for one side, or for the harness. Were they shared, the second setup
 * would replace what the first installed there, and both sides would run the same code.
 */
export class Home {
  /** Lay these over the environment of all that runs in it. */
  readonly variables: Environment;
  readonly folder: string;
  private readonly temp: string;
  private readonly usersHome?: string;
  private readonly moves: Move[] = [];
  private readonly programFolders: string[];
  private kept = new Set<string>();

  /** `owner` is the `newPath` that it goes with. No file is touched until `fill`. */
  constructor(
    private readonly scratch: Scratch,
    owner: string,
    private readonly env: Environment,
  ) {
    ({ HOME: this.folder, TMPDIR: this.temp } = homeFolders(owner));
    const home = resolve((WINDOWS ? env.USERPROFILE : env.HOME) || homedir());
    // A container's user may have the root folder for a home.
    if (scratch.showsUsersFiles && home !== dirname(home)) this.usersHome = home;
    for (const [variable, place] of Object.entries(PLACE_VARIABLES)) {
      const [source = ''] = env[variable]?.split(delimiter) ?? [];
      if (isAbsolute(source) && scratch.showsUsersFiles)
        this.moves.push({ variable, source, target: this.relocate(source), place });
    }
    if (this.usersHome) this.moves.push({ source: this.usersHome, target: this.folder, place: '' });

    const path = pathVariable(env);
    this.programFolders = env[path]?.split(delimiter) ?? [];
    this.variables = {
      ...Object.fromEntries(
        this.moves.flatMap(({ variable, target }) => (variable ? [[variable, target]] : [])),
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

  /** Makes the folders, with what they need of the user's. `setup` is the command that will install there. */
  fill(setup: string | undefined): void {
    const { moves, usersHome, env } = this;
    for (const folder of [this.folder, this.temp]) mkdirSync(folder, { recursive: true });
    for (const { target } of moves) mkdirSync(target, { recursive: true });
    if (usersHome) {
      const base = env.PYTHONUSERBASE ?? join(usersHome, '.local');
      chainUserPackages(base, this.relocate(base));
    }
    if (setup !== undefined) this.startCaches(setup);
    const mirror = new HomeMirror({
      hasSetup: setup !== undefined,
      programFolders: this.programFolders,
      scratchRoot: this.scratch.root,
    });
    for (const { source, target, place } of moves) mirror.add(source, target, place);
    if (setup === undefined) return;
    const visible = this.scratch.showsUsersFiles ? env : {};
    const relocate = (path: string) => this.relocate(path);
    Object.assign(this.variables, redirectNpm(this.folder, this.npmPrefix, visible, relocate));
  }

  /** Takes all that is there now for the setup's work. */
  keepPresent(): void {
    this.kept = new Set(this.entries());
  }

  /** Removes what the agent has added since. */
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
    const under = (place: string): string[] =>
      list(join(this.folder, place)).flatMap((entry) => {
        const path = inside(place, entry.name);
        // A model that the agent has downloaded is no memory of a trial.
        if (isShared(path)) return [];
        return entry.isDirectory() && isCommonFolder(path) ? under(path) : join(this.folder, path);
      });
    return [...under(''), ...list(this.temp).map(({ name }) => join(this.temp, name))];
  }

  private get npmPrefix(): string {
    return join(this.folder, '.npm-own');
  }

  /** The side's own folder for one of the user's. */
  private relocate(path: string): string {
    const { usersHome, folder } = this;
    if (usersHome && isWithin(usersHome, path)) return join(folder, relative(usersHome, path));
    return join(folder, '.elsewhere', resolve(path).replace(':', ''));
  }

  /** Each folder that the side may install into has its own ahead of it. */
  private searchPath(): string[] {
    const mirrored = this.programFolders.flatMap((folder) => {
      const move = this.moves.find(({ source }) => isAbsolute(folder) && isWithin(source, folder));
      const place = move && inside(move.place, relative(move.source, folder).replaceAll(sep, '/'));
      return place === undefined || isShared(place) ? folder : [this.relocate(folder), folder];
    });
    const npmPrograms = WINDOWS ? this.npmPrefix : join(this.npmPrefix, 'bin');
    return [npmPrograms, ...mirrored, join(this.folder, '.local', 'bin')];
  }

  /** A cache that first appeared in a side's home would go with it, and a workflow could never save it. */
  private startCaches(setup: string): void {
    const caches = setup.match(/[a-z]+/g)?.flatMap((word) => PACKAGE_CACHES.get(word) ?? []) ?? [];
    for (const cache of caches) {
      const move = this.moves.find(({ place }) => cache.startsWith(inside(place, '')));
      if (move)
        orNothing(() =>
          mkdirSync(join(move.source, cache.slice(move.place.length)), { recursive: true }),
        );
    }
  }
}
