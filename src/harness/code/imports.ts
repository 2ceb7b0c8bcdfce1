// Finds the files that a piece of code depends on, so that a change to any of them is noticed.
import { posix } from 'node:path';
import { digestOf } from '../../schema/json/digest.js';
import { memo } from '../../schema/memo.js';
import { byText } from '../../text/order.js';
import { CODE_FILE } from './built-files.js';
import { type Command, filesOfCommand, isCommand, mayBeScript, SCRIPT_FILE } from './commands.js';
import type { HarnessFiles } from '../files.js';
import { dataNamedBy, filesAt, modulesLike, withFolders } from './named-files.js';
import { mentionsInPython, withPythonImports } from './python-imports.js';
import { resolveImport } from './resolve-import.js';
import { COMPUTED, type Mentions, scanCode } from './scan-code.js';

export { CODE_FILE };

const PROCESS_LIBRARY =
  /^((node:)?(child_process|worker_threads)|execa|zx|shelljs|cross-spawn|tinyexec|python-shell)$/;

/**
 * The blob ids of the committed `roots` and of every file that they import, read or run,
 * recursively. No code is run.
 */
export async function withImports(
  roots: string[],
  files: HarnessFiles,
): Promise<Record<string, string>> {
  const search = new DependencySearch(files);
  await search.follow(roots);
  return search.ids();
}

/**
 * Limits the search from a setup command, which may also build the agent from the agent's files.
 */
interface Build {
  /** The handler and scorer files that the setup builds. */
  outputs: string[];
  /** The agent's source files, which are left out of the result. */
  agentFiles: string[];
}

/**
 * Like `withImports`, for the scripts that a setup command runs and the inputs of its `outputs`.
 */
export async function setupDependencies(
  setup: string,
  build: Build,
  files: HarnessFiles,
): Promise<Record<string, string>> {
  const search = new DependencySearch(files, build);
  await search.follow(await search.startedBy({ text: setup, folders: [files.folder] }));
  return search.ids();
}

class DependencySearch {
  private readonly found = new Map<string, string>();
  /**
   * The parts of each package.json, tsconfig.json or Makefile that were used. Only those are
   * hashed, so that unrelated edits to these files do not count as a change.
   */
  private readonly usedParts = new Map<string, Set<string>>();
  private readonly modules = new Set<string>();
  private readonly strings: Command[] = [];
  private startsProcesses = false;

  constructor(
    private readonly files: HarnessFiles,
    private readonly build?: Build,
  ) {}

  ids(): Record<string, string> {
    const partIds = [...this.usedParts].map(
      ([path, all]) => [path, digestOf([...all].sort())] as const,
    );
    return Object.fromEntries(
      [...new Map([...partIds, ...this.found])].sort(byText(([key]) => key)),
    );
  }

  async follow(roots: string[]): Promise<void> {
    const { files, found } = this;
    for (let named = roots; named.length > 0;) {
      const fresh = [...new Set(named)].filter(
        (path) =>
          !found.has(path) &&
          files.tree.blobOf(path) !== undefined &&
          !this.build?.agentFiles.includes(path),
      );
      for (const path of fresh) found.set(path, files.tree.blobOf(path) ?? '');
      named = [];
      for (const { path, text } of await files.readText(fresh.filter(mayBeScript)))
        named = named.concat(await this.namedIn(path, text, roots[0] ?? path));
      // The process may be started by a helper, so a string in any of the files may be a command.
      if (this.startsProcesses && !this.build)
        for (const command of this.strings.splice(0))
          named = named.concat(
            filesAt(command.text, command.folders, files.tree).filter((path) =>
              SCRIPT_FILE.test(path),
            ),
            isCommand(command.text) ? await this.startedBy(command, false) : [],
          );
    }
  }

  async startedBy(command: Command, takesInputs = !this.build): Promise<string[]> {
    const makesOutput = (words: string[]) =>
      (this.build?.outputs ?? []).some((output) =>
        words.some((word) => word.endsWith(posix.relative(`/${this.files.folder}`, `/${output}`))),
      );
    const pending = [command];
    let named: string[] = [];
    for (const each of pending) {
      const { paths, scripts } = await filesOfCommand(
        each,
        this.files,
        (words) => takesInputs || (each !== command && !this.build) || makesOutput(words),
      );
      named = named.concat(paths);
      pending.push(...scripts.filter(({ definedIn, text }) => this.recordUse(definedIn, text)));
    }
    return named;
  }

  /** Records that this part of a file was used. Returns false if it was already recorded. */
  private recordUse(path: string, part: string): boolean {
    const parts = memo(this.usedParts, path, () => new Set());
    const isNew = !parts.has(part);
    parts.add(part);
    return isNew;
  }

  private async namedIn(path: string, text: string, entry: string): Promise<string[]> {
    // Node resolves imports relative to a link's target.
    const real = this.files.tree.realPath(path);
    const folders = [...new Set([posix.dirname(real), this.files.folder])];
    const interpreter = /^#!.*/.exec(text)?.[0] ?? '';
    if (CODE_FILE.test(path) || /\b(node|tsx|bun|deno)\b/.test(interpreter))
      return this.mentionedBy(scanCode(text, path.endsWith('x')), real, folders, entry);
    if (path.endsWith('.py') || interpreter.includes('python')) {
      const imported = this.modules.has(path) ? [] : await withPythonImports(path, this.files);
      for (const module of imported) this.modules.add(module);
      return imported.concat(await this.mentionedBy(mentionsInPython(text), real, folders, entry));
    }
    return /\.(ba)?sh$/.test(path) || /sh\b/.test(interpreter)
      ? this.startedBy({ text, folders })
      : [];
  }

  private async mentionedBy(
    { imports, reads, runs, strings }: Mentions,
    path: string,
    folders: string[],
    entry: string,
  ): Promise<string[]> {
    const { files } = this;
    const { tree } = files;
    const isAgentFile = (each: string) => this.build?.agentFiles.includes(each);
    // Files that a script reads to build the agent, such as prompts, belong to the agent.
    const buildsAgent = strings.flatMap((each) => filesAt(each, folders, tree)).some(isAgentFile);
    const named = buildsAgent ? [] : reads.map((parts) => dataNamedBy(parts, folders, tree));
    for (const name of new Set(imports)) {
      if (PROCESS_LIBRARY.test(name)) this.startsProcesses = true;
      named.push(await this.imported(name, path, entry));
    }
    for (const words of runs) {
      // One of the strings may be the `cwd`.
      const command = { text: words.join(' '), folders: withFolders(folders, words, tree) };
      named.push(await this.startedBy(command));
    }
    // Treat any string that starts with ./ or ../ as a path, even if no known call reads it.
    const paths = this.build ? [] : strings.filter((each) => /^\.\.?\//.test(each));
    named.push(
      paths.flatMap((each) => filesAt(each, folders, tree)).filter((each) => !CODE_FILE.test(each)),
    );
    for (const text of new Set(strings)) this.strings.push({ text, folders });
    return named.flat();
  }

  private async imported(name: string, importer: string, entry: string): Promise<string[]> {
    const { files } = this;
    if (name.includes(COMPUTED)) return modulesLike(name, posix.dirname(importer), files);
    if (name === '') return [];
    let { targets, settings } = await resolveImport(name, importer, files);
    // The path aliases of the entry file's project also apply to everything that it imports.
    if (targets.length === 0 && !name.startsWith('.') && entry !== importer)
      ({ targets, settings } = await resolveImport(name, entry, files));
    for (const path of settings) this.recordUse(path, `${name} ${targets.join()}`);
    return targets;
  }
}
