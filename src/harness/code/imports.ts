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
 * An id for each of the committed `roots`, and for each file that they import, read or run, at any
 * depth. It reads the text and runs nothing.
 */
export async function withImports(
  roots: string[],
  files: HarnessFiles,
): Promise<Record<string, string>> {
  const search = new Search(files);
  await search.follow(roots);
  return search.ids();
}

/** What a setup is searched by. It may build the agent too, so not all that it is given counts. */
interface Build {
  /** The files of the harness that it makes. */
  outputs: string[];
  /** These do not count. */
  agentFiles: string[];
}

/** The same for the scripts that a setup command runs, and the inputs of those that make `outputs`. */
export async function behindSetup(
  setup: string,
  build: Build,
  files: HarnessFiles,
): Promise<Record<string, string>> {
  const search = new Search(files, build);
  await search.follow(await search.startedBy({ text: setup, folders: [files.folder] }));
  return search.ids();
}

class Search {
  private readonly found = new Map<string, string>();
  /** What each package.json, tsconfig.json or Makefile decided. The rest of it may change freely. */
  private readonly decisions = new Map<string, Set<string>>();
  private readonly modules = new Set<string>();
  private readonly strings: Command[] = [];
  private startsProcesses = false;

  constructor(
    private readonly files: HarnessFiles,
    private readonly build?: Build,
  ) {}

  ids(): Record<string, string> {
    const decided = [...this.decisions].map(
      ([path, all]) => [path, digestOf([...all].sort())] as const,
    );
    return Object.fromEntries(
      [...new Map([...decided, ...this.found])].sort(byText(([key]) => key)),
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
      // A helper may start the process, so a command can be written in any of the files.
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
      pending.push(...scripts.filter(({ definedIn, text }) => this.decide(definedIn, text)));
    }
    return named;
  }

  /** Returns whether that is new. */
  private decide(path: string, decision: string): boolean {
    const made = memo(this.decisions, path, () => new Set());
    const isNew = !made.has(decision);
    made.add(decision);
    return isNew;
  }

  private async namedIn(path: string, text: string, entry: string): Promise<string[]> {
    // Node imports from where a link leads.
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
    // What a script reads to build the agent, such as its prompts, is the agent's.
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
    // A string that is written as a relative path is one, whatever reads it.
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
    // The aliases of the first file's project hold for all that it imports.
    if (targets.length === 0 && !name.startsWith('.') && entry !== importer)
      ({ targets, settings } = await resolveImport(name, entry, files));
    for (const path of settings) this.decide(path, `${name} ${targets.join()}`);
    return targets;
  }
}
