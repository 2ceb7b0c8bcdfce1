import { posix } from 'node:path';
import { digestOf } from '../schema/digest.js';
import { PreflightError } from '../schema/preflight.js';
import type { Repository } from './repository.js';

interface TreeEntry {
  blob: string;
  mode: string;
}

const MOST_LINKS = 8;
const LINK = '120000';

/** The files of one commit, read without checking it out. */
export class Tree {
  private constructor(
    private readonly repository: Repository,
    readonly commit: string,
    private readonly entries: ReadonlyMap<string, TreeEntry>,
    /** Each submodule's commit, by its path. */
    readonly submodules: ReadonlyMap<string, string>,
  ) {}

  static async of(repository: Repository, commit: string): Promise<Tree> {
    const listing = await repository.bytes(['ls-tree', '-r', '-z', '--full-tree', commit]);
    const entries = new Map<string, TreeEntry>();
    const submodules = new Map<string, string>();
    for (const row of listing.toString().split('\0')) {
      const tab = row.indexOf('\t');
      const [mode = '', type, blob = ''] = row.slice(0, tab).split(' ');
      if (type === 'commit') submodules.set(row.slice(tab + 1), blob);
      if (type === 'blob') entries.set(row.slice(tab + 1), { blob, mode });
    }
    return new Tree(repository, commit, entries, submodules);
  }

  get paths(): string[] {
    return [...this.entries.keys()];
  }

  blobOf(path: string): string | undefined {
    return this.entries.get(path)?.blob;
  }

  /** Whether a checkout would have something at `path`, perhaps in a submodule or behind a link. */
  mayHold(path: string): boolean {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      if (this.entries.get(folder)?.mode === LINK || this.submodules.has(folder)) return true;
    }
    return this.entries.has(path);
  }

  /** Names the content of the files that pass `test`, and of all submodules. */
  digest(test: (path: string) => boolean): string {
    return digestOf([[...this.entries].filter(([path]) => test(path)), [...this.submodules]]);
  }

  pathsChangedFrom(other: Tree): string[] {
    return [...new Set([...this.paths, ...other.paths])].filter(
      (path) => this.blobOf(path) !== other.blobOf(path),
    );
  }

  /** The content at `path`, following links that stay within the commit. */
  async follow(path: string, hops = 0): Promise<string | undefined> {
    const entry = this.entries.get(path);
    if (entry?.mode !== LINK) return entry?.blob;
    if (hops === MOST_LINKS) return undefined;
    const [target] = await this.read([entry.blob]);
    return this.follow(posix.join(posix.dirname(path), String(target)), hops + 1);
  }

  /** One git process serves any number of files. */
  async read(blobs: string[]): Promise<Buffer[]> {
    const input = `${blobs.join('\n')}\n`;
    const output = await this.repository.bytes(['cat-file', '--batch=%(objectsize)'], { input });
    let offset = 0;
    return blobs.map((blob) => {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start));
      if (Number.isNaN(size)) {
        throw new PreflightError('git_failed', `The clone lacks object ${blob}. Clone it again.`);
      }
      offset = start + size + 1;
      return output.subarray(start, start + size);
    });
  }
}
