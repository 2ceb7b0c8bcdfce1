import { pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';
import { isRecord } from '../schema/json/json.js';
import { listSome } from '../text/phrases.js';

export type RepoFunction = (...args: unknown[]) => unknown;

/**
 * jiti ships next to the bundles. Bundling it would rewrite its `import()`, and it would then
 * transpile every package.
 */
const JITI = '../jiti/lib/jiti.mjs';

let typescript: Promise<Jiti> | undefined;

/** Imports a function from a repo's JS or TS file. Only workers may call this. */
export async function loadFunction(file: string, name: string): Promise<RepoFunction> {
  const module = await importFile(file);
  // CommonJS puts its exports under `default`.
  const exports = { ...module, ...(isRecord(module.default) && module.default) };
  const found = module[name] ?? exports[name];
  if (typeof found === 'function') return found as RepoFunction;
  const others = Object.keys(exports).filter((key) => typeof exports[key] === 'function');
  const hint = others.length > 0 ? ` (it exports ${listSome(others)})` : '';
  throw new Error(`it exports no function named "${name}"${hint}`);
}

function importFile(file: string): Promise<Record<string, unknown>> {
  if (!/\.([cm]?ts|[jt]sx)$/.test(file)) {
    return importUnbundled<Record<string, unknown>>(pathToFileURL(file).href).catch(
      crashOnSyntaxError,
    );
  }
  typescript ??= Promise.all([
    importUnbundled<typeof import('jiti')>(JITI),
    import('./typescript/loader.js'),
  ]).then(([{ createJiti }, { typescriptLoader }]) => typescriptLoader(createJiti, file));
  return typescript.then((jiti) => jiti.import(file));
}

/**
 * Rethrows a module's syntax error as an uncaught error, since only then does Node print the file
 * and line.
 */
function crashOnSyntaxError(error: unknown): Promise<never> {
  if (!(error instanceof SyntaxError) || !error.stack?.includes('compileSourceTextModule'))
    throw error;
  process.removeAllListeners('uncaughtException');
  return new Promise(() =>
    setImmediate(() => {
      throw error;
    }),
  );
}

function importUnbundled<Module>(specifier: string): Promise<Module> {
  return import(/* webpackIgnore: true */ specifier) as Promise<Module>;
}
