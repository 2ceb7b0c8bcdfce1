// Finds the files that a shell command depends on, from its text alone.
import { posix } from 'node:path';
import { HOSTED_CHECKOUT } from '../../schema/config/config.js';
import { child } from '../../schema/json/json.js';
import type { HarnessFiles } from '../files.js';
import { foldersAbove } from '../folders.js';
import { filesAt, filesWithPrefix, withFolders } from './named-files.js';
import { packagesIn } from './packages.js';
import { pythonModuleFiles } from './python-imports.js';

export const SCRIPT_FILE = /\.(py|sh|bash|rb|pl|php|[cm]?[jt]sx?)$/;
const INTERPRETER =
  /^(.*\/)?(python[\d.]*|node|tsx|ts-node|jiti|zx|bun|deno|ruby|perl|php|(ba|z|da)?sh|source|uv)$/;
/** Words that can come before the program's name in a command. */
const PREAMBLE = /^(\w+=.*|env|exec|time|if|then|else|elif|do|while|!|npx|bunx|cross-env)$/;
const CHANGES_FOLDER = /^(cd|pushd|-C|--(prefix|dir|directory|cwd))$/;
const PRELOAD = /^(-r|--require|--import|--loader)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|turbo|npm-run-all|run-s|run-p|--run)$/;
const IN_WORKSPACES = /^(-w|-ws|-r|-F|--workspaces?|--filter|--recursive|workspaces?|turbo)(=|$)/;
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const TEST_RUNNER = /^(pytest|unittest|--test|jest|vitest|mocha)$/;

export interface Command {
  text: string;
  /** The working directories that the command may run in. */
  folders: string[];
}

export interface CommandFiles {
  paths: string[];
  /** The package.json scripts and Makefile recipes that the command starts. */
  scripts: (Command & { definedIn: string })[];
}

/**
 * `takesInputs` decides, from a command's words, whether to include the files that are passed as
 * arguments as well as the scripts that it runs.
 */
export async function filesOfCommand(
  { text, folders: start }: Command,
  files: HarnessFiles,
  takesInputs: (words: string[]) => boolean,
): Promise<CommandFiles> {
  const { tree } = files;
  const found: CommandFiles = { paths: [], scripts: [] };
  let from = start;
  for (const words of commandsIn(text)) {
    const entered = words.filter((_, index) => CHANGES_FOLDER.test(words[index - 1] ?? ''));
    from = withFolders(from, entered, tree);
    const at = (word: string) =>
      word.startsWith(`${HOSTED_CHECKOUT}/`)
        ? filesAt(word.slice(HOSTED_CHECKOUT.length + 1), ['.'], tree)
        : filesAt(word, from, tree);

    found.paths.push(...scriptsStarted(words, at));
    if (takesInputs(words))
      found.paths.push(...words.flatMap((word) => word.split('=')).flatMap(at));
    const module = words.includes('-m') ? words[words.indexOf('-m') + 1] : undefined;
    if (module !== undefined) found.paths.push(...pythonModuleFiles(module, from, tree));
    const runner = words.findIndex((word) => TEST_RUNNER.test(word));
    for (const word of runner < 0 || !takesInputs(words) ? [] : words.slice(runner + 1))
      for (const folder of from)
        found.paths.push(...filesWithPrefix(posix.join(folder, word, '/'), [files.folder], tree));
    if (words.some((word) => PACKAGE_MANAGER.test(word)))
      found.scripts.push(...(await packageScripts(words, from, files)));
    if (words.includes('make')) found.scripts.push(...(await makeRecipes(words, from, files)));
  }
  return found;
}

export function mayBeScript(path: string): boolean {
  return SCRIPT_FILE.test(path) || posix.extname(path) === '';
}

/** Whether a string starts like a shell command, as opposed to a sentence that mentions one. */
export function isCommand(text: string): boolean {
  const [program = ''] = text.split(' ', 1);
  return (
    program.includes('/') ||
    [INTERPRETER, PREAMBLE, PACKAGE_MANAGER, /^(make|cd)$/].some((each) => each.test(program))
  );
}

/**
 * Splits shell text into simple commands, and each into words. A variable at the start of a path is
 * treated as the current folder.
 */
function commandsIn(text: string): string[][] {
  return text
    .replace(/\\\r?\n/g, ' ')
    .replace(/(^|\s)#.*/g, '')
    .replace(/["']/g, '')
    .replace(
      /(\$\((dirname|pwd|git rev-parse)[^()]{0,80}\)|\$\{[^{}]{1,80}\}|\$\w{1,80}|\0)\//g,
      './',
    )
    .split(/[\n;&|()`]/)
    .map((command) => command.split(/[\s<>]/).filter(Boolean));
}

/** The program itself, or the script that an interpreter is given, and what that preloads. */
function scriptsStarted(words: string[], at: (word: string) => string[]): string[] {
  const program = words.find((word) => !PREAMBLE.test(word));
  const started = program?.includes('/') ? at(program) : [];
  const interpreter = program === '.' ? 0 : words.findIndex((word) => INTERPRETER.test(word));
  const rest =
    interpreter < 0 ? [] : words.slice(interpreter + 1).flatMap((word) => word.split('='));
  for (const [index, word] of rest.entries()) {
    if (word === '-m') break;
    if (word.startsWith('-') || word === 'run' || INTERPRETER.test(word)) continue;
    const option = rest[index - 1] ?? '';
    const named = [word, `${word}.js`].flatMap(at).filter(mayBeScript);
    started.push(...named);
    // Stop after the script, since the rest are its arguments. Go on past an option's value.
    if (named.length > 0 ? !PRELOAD.test(option) : !option.startsWith('-')) break;
  }
  return started;
}

async function packageScripts(words: string[], folders: string[], files: HarnessFiles) {
  const packages = await packagesIn(files);
  const nearest = folders.map((folder) =>
    foldersAbove(folder).find((above) => packages.some((each) => each.folder === above)),
  );
  const isEverywhere = words.some((word) => IN_WORKSPACES.test(word));
  const installs = words.some((word) => /^(ci|i|install)$/.test(word)) || words.join() === 'yarn';
  const names = [
    ...words.flatMap((word) => [`pre${word}`, word, `post${word}`]),
    ...(installs && !words.includes('--ignore-scripts') ? INSTALL_SCRIPTS : []),
  ];
  return packages
    .filter(({ folder }) => isEverywhere || nearest.includes(folder))
    .flatMap(({ folder, manifest }) =>
      names
        .map((name) => child(child(manifest, 'scripts'), name))
        .filter((text) => typeof text === 'string')
        .map((text) => ({
          text,
          folders: [folder],
          definedIn: posix.join(folder, 'package.json'),
        })),
    );
}

/**
 * The recipes that `make` runs: those of the named targets, or else the first. A target's
 * prerequisites become another `make` command.
 */
async function makeRecipes(words: string[], folders: string[], files: HarnessFiles) {
  const makefiles = await files.readText(filesAt('Makefile', folders, files.tree));
  return makefiles.flatMap(({ path, text }) => {
    const rules = [...text.matchAll(/^(\w[\w./-]*) ?:(?!=)(.*)((?:\n\t.*)*)/gm)];
    const named = rules.filter(([, target = '']) => words.includes(target));
    return (words.at(-1) === 'make' ? rules.slice(0, 1) : named).map(
      ([, , needs = '', recipe = '']) => ({
        text: (needs.trim() && `make ${needs}`) + recipe.replace(/^\t[@-]*/gm, ''),
        folders: [posix.dirname(path)],
        definedIn: path,
      }),
    );
  });
}
