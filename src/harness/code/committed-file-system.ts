import { posix } from 'node:path';
import type { FileSystem } from 'enhanced-resolve';
import { Links } from '../../git/links.js';
import { memo } from '../../schema/memo.js';
import type { HarnessFiles } from '../files.js';
import { foldersAbove } from '../folders.js';
import { installedLinks } from './packages.js';

/** No real path, so that one which leaves the repository is told from one within it. */
export const ROOT = '/repository';

const MOST_WILDCARDS = 4;

type Done = (error: Error | null, value?: unknown) => void;

export interface CommittedFileSystem {
  fileSystem: FileSystem;
  /** From one of its paths to the real one, relative to the root of the repository. */
  inRepository: (path: string) => string;
}

/** A commit as the resolver would find it on disk, with its own packages installed. */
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
      // A tsconfig.json may extend one that is installed or generated. Its own aliases still hold.
      const read = async () => {
        const [file] = await files.readText([real]);
        return Buffer.from(withSimpleGlobs(file?.text.trim() || '{}'));
      };
      if (tree.blobOf(real) === undefined && path.endsWith('/package.json')) absent(done);
      else memo(contents, real, read).then((content) => done(null, content), done);
    },
    // Links are followed above.
    readlink: (_: string, done: Done) => absent(done),
    realpath: (path: string, done: Done) => done(null, posix.join(ROOT, inRepository(path))),
  };
  return { fileSystem: fileSystem as unknown as FileSystem, inRepository };
}

/** The resolver makes a regex of each glob in a tsconfig.json. One that could backtrack for long takes in everything. */
function withSimpleGlobs(json: string): string {
  return json.replace(/"[^"\n]*"?/g, (text) =>
    (text.match(/\*+|\\u002a/gi) ?? []).length > MOST_WILDCARDS ? '"**/*"' : text,
  );
}
