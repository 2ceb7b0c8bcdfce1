// Lists the files and submodules of a commit.
import { fetchMissing } from './history.js';
import type { Repository } from './repository.js';

export const SUBMODULE_ADVICE =
  'Run "git submodule update --init --recursive"; in a workflow, give actions/checkout "submodules: recursive".';

export interface ListedFile {
  blob: string;
  mode: string;
  /**
   * Where to read the file: a repository with its path prefix (empty for the root repository, else
   * ending in a slash), or contents held in memory.
   */
  source: { repository: Repository; prefix: string } | { contents: ReadonlyMap<string, Buffer> };
}

export interface Submodule {
  commit: string;
  /** The user's clone of the submodule, if it is checked out and has or can fetch `commit`. */
  clone: Repository | undefined;
}

export interface Listing {
  files: Map<string, ListedFile>;
  submodules: Map<string, Submodule>;
}

/** A commit's own files and submodules, by path. */
export async function listCommit(
  repository: Repository,
  commit: string,
  prefix = '',
): Promise<Listing> {
  const output = await repository.bytes(['ls-tree', '-r', '-z', '--full-tree', commit]);
  const listing: Listing = { files: new Map(), submodules: new Map() };
  const source = { repository, prefix };
  const pins = new Map<string, string>();
  for (const row of output.toString().split('\0')) {
    const tab = row.indexOf('\t');
    const [mode = '', type, id = ''] = row.slice(0, tab).split(' ');
    const path = row.slice(tab + 1);
    if (type === 'blob') listing.files.set(prefix + path, { blob: id, mode, source });
    if (type === 'commit') pins.set(path, id);
  }
  // Without .gitmodules, git would not check out any submodule either.
  const areDeclared = listing.files.has(`${prefix}.gitmodules`);
  for (const [path, id] of pins) {
    const clone = areDeclared ? await cloneWith(repository, path, id) : undefined;
    listing.submodules.set(prefix + path, { commit: id, clone });
  }
  return listing;
}

/** Like `listCommit`, but includes the files of checked-out submodules, recursively. */
export async function listWithSubmodules(repository: Repository, commit: string): Promise<Listing> {
  const { files, submodules } = await listCommit(repository, commit);
  // Iterating a Map also visits the entries added on the way, which covers nested submodules.
  for (const [path, { commit: pinned, clone }] of submodules) {
    if (!clone) continue;
    const inner = await listCommit(clone, pinned, `${path}/`);
    for (const [name, file] of inner.files) files.set(name, file);
    for (const [name, submodule] of inner.submodules) submodules.set(name, submodule);
  }
  return { files, submodules };
}

/**
 * The user's clone of a submodule, if it has or can fetch `commit`. Fetching base's commit fails
 * when head has pointed the submodule at another repository.
 */
async function cloneWith(
  repository: Repository,
  path: string,
  commit: string,
): Promise<Repository | undefined> {
  const clone = await repository.submodule(path);
  return (
    clone &&
    fetchMissing(clone, [commit]).then(
      () => clone,
      () => undefined,
    )
  );
}
