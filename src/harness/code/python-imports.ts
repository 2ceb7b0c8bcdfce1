import { posix } from 'node:path';
import type { Tree } from '../../git/tree.js';
import type { HarnessFiles } from '../files.js';
import { foldersAbove } from '../folders.js';
import { COMPUTED, type Mentions } from './scan-code.js';

/** A statement may also follow `;`, or the colon of `try` or `if`. */
const FROM =
  /(?:^|[;:])[ \t]*from[ \t]+(\.*)([\w.]*)[ \t]+import\b[ \t]*(\([^)]{0,4000}\)|[^;\n]*)/gm;
const IMPORT = /(?:^|[;:])[ \t]*import[ \t]+([^;\n]+)/gm;
const IMPORT_CALL = /\b(?:import_module|__import__|run_module)\(\s*['"](\.*)([\w.]+)['"]/g;
const STRING = /'([^'\n]{0,300})'|"([^"\n]{0,300})"/g;
const RUNS = /\b(subprocess\.\w+|os\.(system|popen)|run_path|Popen|check_output|check_call)\(/;
const READS = /\b(open|Path|path\.join|listdir|glob|__file__|read_\w{1,20})\b|\s\/\s*['"]/;

/** A Python file and the committed modules that it imports, recursively. No code is run. */
export async function withPythonImports(script: string, files: HarnessFiles): Promise<string[]> {
  const roots = new Set(withSourceFolders([...foldersAbove(posix.dirname(script)), files.folder]));
  const found = new Set<string>();
  for (let named = [script]; named.length > 0;) {
    const fresh = [...new Set(named)].filter(
      (path) => !found.has(path) && files.tree.blobOf(path) !== undefined,
    );
    for (const path of fresh) found.add(path);
    named = (await files.readText(fresh)).flatMap(({ path, text: written }) => {
      const text = written.replace(/\\\r?\n/g, ' ');
      for (const line of text.split('\n').filter((each) => each.includes('sys.path')))
        for (const folder of foldersAbove(posix.dirname(path)))
          roots.add(posix.join(folder, ...stringsIn(line)));
      const from = (dots: string) =>
        dots ? [posix.join(path, '../'.repeat(dots.length))] : [...roots];
      return [
        ...[...text.matchAll(IMPORT)].flatMap(([, list = '']) =>
          modulesAt(from(''), namesIn(list)),
        ),
        ...[...text.matchAll(FROM), ...text.matchAll(IMPORT_CALL)].flatMap(
          ([, dots = '', module = '', list = '']) =>
            modulesAt(from(dots), [module, ...namesIn(list).map((name) => `${module}.${name}`)]),
        ),
      ];
    });
  }
  return [...found];
}

/** The files that `python -m <module>` runs when started in one of `folders`. */
export function pythonModuleFiles(module: string, folders: string[], tree: Tree): string[] {
  return modulesAt(withSourceFolders(folders), [`${module}.__main__`]).filter(
    (path) => tree.blobOf(path) !== undefined,
  );
}

/**
 * Finds the files that Python code reads and the commands that it runs. It works line by line,
 * after joining arguments that continue on the next line.
 */
export function mentionsInPython(text: string): Mentions {
  const lines = text
    .replace(/^[ \t]*#.*/gm, '')
    .replace(/([([,])[ \t]*\r?\n/g, '$1')
    .split('\n');
  const isConstant = (line: string) => /^\w+(: \w+)? = ['"]/.test(line);
  return {
    imports: [],
    reads: lines.filter((line) => READS.test(line)).map(stringsIn),
    runs: lines.filter((line) => RUNS.test(line) || isConstant(line)).map(stringsIn),
    strings: [],
  };
}

function stringsIn(line: string): string[] {
  return [...line.matchAll(STRING)].map(([, single, double]) =>
    (single ?? double ?? '').replace(/\{[^{}]*\}/g, COMPUTED),
  );
}

function withSourceFolders(folders: string[]): string[] {
  return folders.flatMap((folder) => [folder, posix.join(folder, 'src')]);
}

function namesIn(list: string): string[] {
  return list.replace(/#.*/g, '').match(/[\w.]+/g) ?? [];
}

/** Importing `a.b` also runs `a`. */
function modulesAt(roots: string[], names: string[]): string[] {
  const stems = names.flatMap((name) =>
    name.split('.').map((_, depth, parts) => parts.slice(0, depth + 1).join('/')),
  );
  return roots.flatMap((root) =>
    stems.flatMap((stem) => [
      posix.join(root, `${stem}.py`),
      posix.join(root, stem, '__init__.py'),
    ]),
  );
}
