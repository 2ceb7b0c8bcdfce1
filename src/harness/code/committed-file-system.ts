import { posix } from 'node:path';
import type { FileSystem } from 'enhanced-resolve';
import { Links } from '../../git/links.js';
import { memo } from '../../schema/memo.js';
import type { HarnessFiles } from '../files.js';
import { foldersAbove } from '../folders.js';
import { installedLinks } from './packages.js';

/** A made-up root, so that a path that leaves the repository can be told from one inside it. */
export const ROOT = '/repository';

const MOST_WILDCARDS = 4;

type Done = (error: Error | null, value?: unknown) => void;

export interface CommittedFileSystem {
  fileSystem: FileSystem;
  /** Converts a path under `ROOT` to one relative to the repository's root, with links resolved. */
  inRepository: (path: string) => string;
}

/**
 * A virtual file system that shows the import resolver a commit, with the repository's own packages
 * linked into node_modules.
 */
export async function committedFileSystem(files: HarnessFiles): Promise<CommittedFileSystem> {
  const { tree } = files;
  const installed = await installedLinks(files);
  const links = new Links(
    new Map(
      [...installed].map(([path, target]) => [
        path,
        posix.relative(posix.dirname(`/${path}`), `/${target}`),
      ]),
    ),
  );
  const folders = new Set<string>();
  for (const path of [...tree.paths, ...installed.keys()])
    if (!folders.has(posix.dirname(path)))
      for (const folder of foldersAbove(posix.dirname(path))) folders.add(folder);
  const inRepository = (path: string) =>
    tree.realPath(links.realPath(posix.relative(ROOT, path) || '.'));
  const absent = (done: Done) => done(Object.assign(new Error('No such file'), { code: 'ENOENT' }));
  const contents = new Map<string, Promise<Buffer>>();

  const fileSystem = {
    stat(path: string, done: Done) {
      const real = inRepository(path);
      const isFile = tree.blobOf(real) !== undefined;
      if (!isFile && !folders.has(real)) absent(done);
      else done(null, { isFile: () => isFile, isDirectory: () => !isFile });
    },
    readFile(path: string, done: Done) {
      const real = inRepository(path);
      // A tsconfig.json may extend an uncommitted file. Read that as `{}`, so its own aliases still
      // apply.
      const read = async () => {
        const [file] = await files.readText([real]);
        return Buffer.from(withSimpleGlobs(file?.text.trim() || '{}'));
      };
      if (tree.blobOf(real) === undefined && path.endsWith('/package.json')) absent(done);
      else memo(contents, real, read).then((content) => done(null, content), done);
    },
    // `inRepository` has already followed any links.
    readlink: (_: string, done: Done) => absent(done),
    realpath: (path: string, done: Done) => done(null, posix.join(ROOT, inRepository(path))),
  };
  return { fileSystem: fileSystem as unknown as FileSystem, inRepository };
}

/**
 * Replaces each glob that has many wildcards with a match-all glob. The resolver turns the globs of
 * a tsconfig.json into regexes, which could otherwise backtrack for a long time.
 */
function withSimpleGlobs(json: string): string {
  return json.replace(/"[^"\n]*"?/g, (text) =>
    (text.match(/\*+|\\u002a/gi) ?? []).length > MOST_WILDCARDS ? '"**/*"' : text,
  );
}
