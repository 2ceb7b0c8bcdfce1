import { fetchMissing } from './history.js';
import type { Repository } from './repository.js';

export const SUBMODULE_ADVICE =
  'Run "git submodule update --init --recursive"; in a workflow, give actions/checkout "submodules: recursive".';

export interface Listed {
  blob: string;
  mode: string;
  /** The repository that holds it, and that one's folder, with a closing slash unless it is the root. */
  home: { repository: Repository; prefix: string } | { contents: ReadonlyMap<string, Buffer> };
}

export interface Submodule {
  commit: string;
  /** The user's own clone, if they have checked it out and it can have that commit. */
  clone: Repository | undefined;
}

export interface Listing {
  files: Map<string, Listed>;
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
  const home = { repository, prefix };
  const pins = new Map<string, string>();
  for (const row of output.toString().split('\0')) {
    const tab = row.indexOf('\t');
    const [mode = '', type, id = ''] = row.slice(0, tab).split(' ');
    const path = row.slice(tab + 1);
    if (type === 'blob') listing.files.set(prefix + path, { blob: id, mode, home });
    if (type === 'commit') pins.set(path, id);
  }
  // Without that file, git itself would check none of them out.
  const areDeclared = listing.files.has(`${prefix}.gitmodules`);
  for (const [path, id] of pins) {
    const clone = areDeclared ? await cloneWith(repository, path, id) : undefined;
    listing.submodules.set(prefix + path, { commit: id, clone });
  }
  return listing;
}

/** The same, with what is in the submodules that are checked out, at any depth. */
export async function listWithSubmodules(repository: Repository, commit: string): Promise<Listing> {
  const { files, submodules } = await listCommit(repository, commit);
  // The loop also reaches those that it adds.
  for (const [path, { commit: pinned, clone }] of submodules) {
    if (!clone) continue;
    const inner = await listCommit(clone, pinned, `${path}/`);
    for (const [name, file] of inner.files) files.set(name, file);
    for (const [name, submodule] of inner.submodules) submodules.set(name, submodule);
  }
  return { files, submodules };
}

/** Where head points a submodule at another repository, the workspace's cannot fetch base's commit. */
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
