import { posix } from 'node:path';
import { digestOf } from '../schema/json/digest.js';
import { memo } from '../schema/memo.js';
import { readBlobs } from './blobs.js';
import { checkedOutContent } from './lfs.js';
import { Links } from './links.js';
import { type ListedFile, type Listing, listWithSubmodules } from './listing.js';
import type { Repository } from './repository.js';

const LINK = '120000';
const PLAIN = '100644';

/** The files of one commit as a checkout would show them, through its links and submodules. */
export class Tree {
  /** The path of every file and symbolic link. Links are not followed. */
  readonly paths: readonly string[];
  readonly submodules: Listing['submodules'];
  private readonly files: Listing['files'];
  private readonly folders = new Map<string, string[]>();

  private constructor(
    readonly commit: string,
    listing: Listing,
    private readonly links: Links,
  ) {
    ({ files: this.files, submodules: this.submodules } = listing);
    this.paths = [...this.files.keys()];
  }

  static async of(repository: Repository, commit: string): Promise<Tree> {
    const listing = await listWithSubmodules(repository, commit);
    const links = [...listing.files].filter(([, { mode }]) => mode === LINK);
    const targets = await contentsOf(links.map(([, file]) => file));
    const byPath = new Map(links.map(([path], index) => [path, String(targets[index])]));
    return new Tree(commit, listing, new Links(byPath));
  }

  /**
   * A tree of in-memory files. `ids` maps paths to blob ids, and `contents` maps blob ids to bytes.
   */
  static inMemory(
    name: string,
    ids: Record<string, string>,
    contents: ReadonlyMap<string, Buffer>,
  ): Tree {
    const source = { contents };
    const files = new Map(
      Object.entries(ids).map(([path, blob]) => [path, { blob, mode: PLAIN, source }]),
    );
    return new Tree(name, { files, submodules: new Map() }, new Links(new Map()));
  }

  realPath(path: string): string {
    return this.links.realPath(path);
  }

  /** All paths under a folder, recursively. Each link to a folder is followed once. */
  pathsUnder(folder: string): string[] {
    const entered = new Set<string>();
    const found: string[] = [];
    const pending = [folder];
    for (const shown of pending) {
      const real = this.realPath(shown);
      for (const path of this.ownPathsIn(real)) {
        const alias =
          shown === real ? path : posix.join(shown, real === '.' ? path : path.slice(real.length));
        found.push(alias);
        if (this.linkAt(path) === undefined || entered.has(path) || this.fileAt(path)) continue;
        entered.add(path);
        pending.push(alias);
      }
    }
    return found;
  }

  /** The blob id of the file at `path`, following links. */
  blobOf(path: string): string | undefined {
    return this.fileAt(path)?.blob;
  }

  /** Whether `path` is a link that leads to no file or folder of the commit. */
  isBrokenLink(path: string): boolean {
    const real = this.realPath(path);
    if (this.fileAt(path) || this.ownPathsIn(real).length > 0) return false;
    const [folder, name] = [this.realPath(posix.dirname(path)), posix.basename(path)];
    return this.linkAt(posix.join(folder, name)) !== undefined;
  }

  /**
   * A submodule that is not checked out and that contains `path` or lies under it, if there is one.
   */
  absentSubmodule(path: string): string | undefined {
    const folder = posix.normalize(`/${this.realPath(path)}/`);
    return [...this.submodules].find(
      ([name, { clone }]) =>
        !clone && (folder.startsWith(`/${name}/`) || `/${name}/`.startsWith(folder)),
    )?.[0];
  }

  /** A hash of the files that pass `test`, and of the commits of all submodules. */
  digest(test: (path: string) => boolean): string {
    const files = this.paths.filter(test).map((path) => {
      const file = this.fileAt(path);
      return [path, file?.blob, file?.mode, this.linkAt(path)];
    });
    const pins = [...this.submodules].map(([path, { commit }]) => [path, commit]);
    return digestOf([files, pins]);
  }

  pathsChangedFrom(other: Tree): string[] {
    return [...new Set([...this.paths, ...other.paths])].filter(
      (path) =>
        this.blobOf(path) !== other.blobOf(path) || this.linkAt(path) !== other.linkAt(path),
    );
  }

  /** Reads files as committed, with no filters applied. Every path must be an existing file. */
  read(paths: string[]): Promise<Buffer[]> {
    return contentsOf(paths.map((path) => this.fileAt(path) as ListedFile));
  }

  /** Reads a file as a checkout would write it, after filters such as Git LFS. */
  async readFiltered(path: string): Promise<Buffer> {
    const { blob, source } = this.fileAt(path) as ListedFile;
    if ('contents' in source) return source.contents.get(blob) as Buffer;
    return checkedOutContent(
      source.repository,
      blob,
      this.realPath(path).slice(source.prefix.length),
    );
  }

  private ownPathsIn(folder: string): readonly string[] {
    if (folder === '.') return this.paths;
    return memo(this.folders, folder, () =>
      this.paths.filter((path) => path.startsWith(`${folder}/`)),
    );
  }

  private fileAt(path: string): ListedFile | undefined {
    const own = this.files.get(path);
    const file = own && own.mode !== LINK ? own : this.files.get(this.realPath(path));
    return file?.mode === LINK ? undefined : file;
  }

  private linkAt(path: string): string | undefined {
    const file = this.files.get(path);
    return file?.mode === LINK ? file.blob : undefined;
  }
}

async function contentsOf(files: ListedFile[]): Promise<Buffer[]> {
  const contents = new Map<string, Buffer>();
  for (const source of new Set(files.map((file) => file.source))) {
    const blobs = [
      ...new Set(files.filter((file) => file.source === source).map(({ blob }) => blob)),
    ];
    const read =
      'contents' in source
        ? blobs.map((blob) => source.contents.get(blob))
        : await readBlobs(source.repository, blobs);
    blobs.forEach((blob, index) => contents.set(blob, read[index] as Buffer));
  }
  return files.map(({ blob }) => contents.get(blob) as Buffer);
}
