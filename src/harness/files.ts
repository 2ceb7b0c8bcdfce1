import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isPointer, LFS_ADVICE } from '../git/lfs.js';
import { SUBMODULE_ADVICE } from '../git/listing.js';
import type { Tree } from '../git/tree.js';
import type { ModuleRef } from '../schema/harness.js';
import { PreflightError } from '../schema/preflight.js';
import { nearest } from '../text/nearest.js';
import type { Document } from './parse/document.js';
import { Entry } from './parse/entry.js';
import { parseFile, SHEET } from './parse/file.js';

/** Shared by the commits of one review, which mostly hold the same harness files. */
export interface FileCache {
  documents: Map<string, Promise<Document>>;
  /** File contents, by blob id. */
  text: Map<string, string>;
}

/** Globs are matched in the main process, where runaway backtracking could not be stopped. */
const MOST_WILDCARDS = 4;

/** The files of one commit, as its config refers to them. */
export class HarnessFiles {
  readonly folder: string;

  constructor(
    readonly tree: Tree,
    readonly configPath: string,
    private readonly cache: FileCache = { documents: new Map(), text: new Map() },
  ) {
    this.folder = posix.dirname(configPath);
  }

  /** Converts a path that is relative to the config into one relative to the repository's root. */
  resolve(untrimmed: string, entry: Entry): string {
    const written = untrimmed.trim();
    if (written === '')
      throw entry.error(
        'config_invalid',
        `${entry.label} names no file. Give a path, or remove it.`,
      );
    const path = posix.join(this.folder, written.replaceAll('\\', '/')).replace(/\/$/, '');
    if (/^([/\\]|[A-Za-z]:)/.test(written) || path === '..' || path.startsWith('../')) {
      throw entry.error(
        'config_invalid',
        `"${written}" is outside the repository. Give a path within it, relative to ${this.configPath}.`,
      );
    }
    return path;
  }

  /** The committed files that a file name, a folder or a glob stands for. */
  match(written: string, entry: Entry): string[] {
    const path = this.resolve(written, entry);
    if (this.tree.blobOf(path) !== undefined) return [path];
    const inside = this.tree.pathsUnder(path);
    if (inside.length > 0) return inside;
    // Scan `written` and not `path`, because the config's folder name may contain glob characters.
    const { base, glob, negated } = picomatch.scan(written);
    if (negated)
      throw entry.error(
        'not_supported',
        `"${written}" excludes files, which is not supported. List the ones to include.`,
      );
    if ((glob.match(/\*+|\{/g) ?? []).length > MOST_WILDCARDS) {
      throw entry.error(
        'limit_exceeded',
        `"${written}" has more than the limit of ${MOST_WILDCARDS} wildcards. Simplify it.`,
      );
    }
    const root = this.resolve(base || '.', entry);
    const prefix = root === '.' ? '' : `${root}/`;
    const isMatch = glob
      ? picomatch(glob.replace(/[()]/g, '[$&]'), { dot: true, noext: true })
      : () => false;
    return this.tree.pathsUnder(root).filter((file) => isMatch(file.slice(prefix.length)));
  }

  /** A submodule that is not checked out and that `match` would have searched, if there is one. */
  absentSubmoduleIn(written: string, entry: Entry): string | undefined {
    const { base, glob } = picomatch.scan(written);
    const root = this.resolve(base || '.', entry);
    const submodule = this.tree.absentSubmodule(root);
    const staysInRoot = glob !== '' && !/\/|\*\*/.test(glob);
    return submodule !== undefined && (!staysInRoot || `${root}/`.startsWith(`${submodule}/`))
      ? submodule
      : undefined;
  }

  /** Parses files, with caching. Each path must be a committed file. */
  async read(paths: string[]): Promise<Entry[]> {
    const { documents } = this.cache;
    const keyOf = (path: string) => `${String(this.tree.blobOf(path))} ${path}`;
    const unread = paths.filter((path) => !documents.has(keyOf(path)));
    const contents = this.tree.read(unread);
    unread.forEach((path, index) =>
      documents.set(
        keyOf(path),
        contents.then((all) => this.parse(path, all[index] as Buffer)),
      ),
    );
    const parsed = await Promise.all(
      paths.map((path) => documents.get(keyOf(path)) as Promise<Document>),
    );
    return parsed.map((document) => new Entry(document));
  }

  /** The blob id and text of each file. Both are empty for a path that is not a committed file. */
  async readText(paths: string[]): Promise<{ path: string; blob: string; text: string }[]> {
    const { text } = this.cache;
    const files = paths.map((path) => ({ path, blob: this.tree.blobOf(path) ?? '' }));
    const unread = files.filter(({ blob }) => blob !== '' && !text.has(blob));
    const contents = await this.tree.read(unread.map(({ path }) => path));
    unread.forEach(({ blob }, index) => text.set(blob, String(contents[index])));
    return files.map((file) => ({ ...file, text: text.get(file.blob) ?? '' }));
  }

  /** An inline value as it is, or the content of the file that it names. */
  async inlineOrFile(entry: Entry): Promise<Entry> {
    if (typeof entry.value !== 'string') return entry;
    const path = this.resolve(entry.value, entry);
    if (this.tree.blobOf(path) === undefined)
      throw entry.error('file_not_found', this.missing(path));
    if (SHEET.test(path))
      throw entry.error(
        'not_supported',
        `Only scenarios can be read from a spreadsheet. Save ${entry.label} as YAML or JSON.`,
      );
    const [content] = await this.read([path]);
    return content as Entry;
  }

  /** Reads `file#export`. A file that a setup command may build need not be committed. */
  moduleRef(entry: Entry, defaultExport: string, mayBeBuilt: boolean): ModuleRef {
    const [written = '', name] = String(entry.value).split(/#(?=[^#./]*$)/);
    const file = this.resolve(written, entry);
    if (file.endsWith('.py'))
      throw entry.error(
        'not_supported',
        'A handler or scorer in Python is not supported. Write it in JS or TS, or use a built-in scorer or a ledger rule.',
      );
    if (!mayBeBuilt && this.tree.blobOf(file) === undefined)
      throw entry.error('file_not_found', this.missing(file));
    return { file, export: name || defaultExport };
  }

  /** An error message that says why there is no file at `path`, and what to do. */
  missing(path: string): string {
    const { paths } = this.tree;
    const submodule = this.tree.absentSubmodule(path);
    if (submodule !== undefined)
      return `The submodule ${submodule} is not checked out. ${SUBMODULE_ADVICE}`;
    if (this.tree.isBrokenLink(path))
      return `${path} is a symbolic link whose target is not committed. Commit the file itself.`;
    const guess =
      paths.find((other) => posix.basename(other) === posix.basename(path)) ?? nearest(path, paths);
    const accents =
      guess?.normalize() === path.normalize()
        ? ' The two names encode their accents differently, so copy this one.'
        : '';
    const advice =
      guess === undefined
        ? `Commit it, or correct the path, which is relative to ${this.configPath}.`
        : `Did you mean "${posix.relative(`/${this.folder}`, `/${guess}`)}"?${accents}`;
    return `${path} is not in the repository. ${advice}`;
  }

  private async parse(path: string, committed: Buffer): Promise<Document> {
    const content = isPointer(committed) ? await this.tree.readFiltered(path) : committed;
    if (!isPointer(content)) return parseFile(path, content);
    throw new PreflightError(
      'file_not_found',
      `${path} is in Git LFS, and is not fetched here. ${LFS_ADVICE}`,
    );
  }
}
