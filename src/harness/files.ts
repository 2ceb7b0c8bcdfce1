import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Tree } from '../git/tree.js';
import type { ModuleRef } from '../schema/harness.js';
import { PreflightError } from '../schema/preflight.js';
import { nearest } from '../text/nearest.js';
import type { Document } from './document.js';
import { Entry } from './entry.js';
import { parseFile, SHEET } from './parse-file.js';

/** Shared by the commits of one review, which mostly hold the same harness files. */
export interface FileCache {
  documents: Map<string, Promise<Document>>;
  /** By the id of its content. */
  text: Map<string, string>;
}

/** Globs are matched in the main process, where one that backtracks could not be stopped. */
const MOST_WILDCARDS = 4;

/** The files of one commit, as its config refers to them. */
export class HarnessFiles {
  readonly folder: string;

  constructor(
    readonly tree: Tree,
    readonly configPath: string,
    private readonly cache: FileCache,
  ) {
    this.folder = posix.dirname(configPath);
  }

  /** From a path as written in `entry` to one relative to the root of the repository. */
  resolve(written: string, entry: Entry): string {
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
    const inside = this.tree.paths.filter((file) => path === '.' || file.startsWith(`${path}/`));
    if (inside.length > 0) return inside;
    // The config's own folder may hold characters that mean something in a glob.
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
    return this.tree.paths.filter(
      (file) => file.startsWith(prefix) && isMatch(file.slice(prefix.length)),
    );
  }

  async read(paths: string[]): Promise<Entry[]> {
    const files = await Promise.all(
      paths.map(async (path) => {
        const blob = await this.tree.follow(path);
        if (blob !== undefined) return { path, blob, key: `${blob} ${path}` };
        throw new PreflightError(
          'file_not_found',
          `${path} is a link to nothing that is committed. Commit the file itself.`,
        );
      }),
    );
    const { documents } = this.cache;
    const unread = files.filter(({ key }) => !documents.has(key));
    const contents =
      unread.length > 0 ? this.tree.read(unread.map(({ blob }) => blob)) : Promise.resolve([]);
    unread.forEach(({ path, key }, index) =>
      documents.set(
        key,
        contents.then((all) => parseFile(path, all[index] as Buffer)),
      ),
    );
    const parsed = await Promise.all(
      files.map(({ key }) => documents.get(key) as Promise<Document>),
    );
    return parsed.map((document) => new Entry(document));
  }

  /** The id and the text of each file. A link that leads nowhere has neither. */
  async readText(paths: string[]): Promise<{ path: string; blob: string; text: string }[]> {
    const { text } = this.cache;
    const blobs = await Promise.all(paths.map((path) => this.tree.follow(path)));
    const unread = blobs.filter((blob): blob is string => blob !== undefined && !text.has(blob));
    const contents = unread.length > 0 ? await this.tree.read(unread) : [];
    unread.forEach((blob, index) => text.set(blob, String(contents[index])));
    return paths.map((path, index) => {
      const blob = blobs[index] ?? '';
      return { path, blob, text: text.get(blob) ?? '' };
    });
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
        `Only scenarios can be a sheet. Save ${entry.label} as YAML or JSON.`,
      );
    const [content] = await this.read([path]);
    return content as Entry;
  }

  /** Reads `file#export`. A file that a setup command may build need not be committed. */
  moduleRef(entry: Entry, defaultExport: string, mayBeBuilt: boolean): ModuleRef {
    const [written = '', name] = String(entry.value).split('#');
    const file = this.resolve(written, entry);
    if (file.endsWith('.py'))
      throw entry.error(
        'not_supported',
        'A handler or scorer in Python is not supported. Write it in JS or TS, or declare the rule.',
      );
    if (!mayBeBuilt && !this.tree.mayHold(file))
      throw entry.error('file_not_found', this.missing(file));
    return { file, export: name || defaultExport };
  }

  missing(path: string): string {
    const { paths } = this.tree;
    const guess =
      paths.find((other) => posix.basename(other) === posix.basename(path)) ?? nearest(path, paths);
    const advice =
      guess === undefined
        ? `Commit it, or correct the path, which is relative to ${this.configPath}.`
        : `Did you mean "${posix.relative(`/${this.folder}`, `/${guess}`)}"?`;
    return `${path} is not in the repository. ${advice}`;
  }
}
