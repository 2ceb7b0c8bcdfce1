import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { createJiti, Jiti, JSXOptions, TransformOptions, TransformResult } from 'jiti';
import type TypeScript from 'typescript';
import { orNothing } from '../../text/or-nothing.js';
import { type Project, projectOf } from './tsconfig.js';
import { compile, type Compiled, needsCompiler } from './compiler.js';

/** The parts of Babel's syntax tree that are used here. */
interface Node {
  type: string;
  name?: string;
  value?: unknown;
  source?: Node | null;
  callee?: Node;
  arguments?: Node[];
  loc?: Record<'start' | 'end', { line: number; column: number }> | null;
}

interface Babel {
  types: { traverseFast(root: Node, visit: (node: Node) => void): void };
}

/**
 * Babel and the compiler ship next to the bundles and load on first use. `createRequire` is fetched
 * this way because the bundler would rewrite an import of it.
 */
const requireUnbundled = process.getBuiltinModule('node:module').createRequire(import.meta.url);
const BABEL = '../jiti/dist/babel.cjs';
const COMPILER = '../typescript/typescript.cjs';

/** A jiti that compiles each file as the tsconfig of that file says. */
export function typescriptLoader(create: typeof createJiti, entry: string): Jiti {
  const jiti: Jiti = create(entry, {
    fsCache: false,
    // For an import whose name is put together at run time.
    tsconfigPaths: true,
    jsx: true,
    transform: (options) => transform(options, jiti),
  });
  return jiti;
}

function transform(options: TransformOptions, jiti: Jiti): TransformResult {
  const { source, filename = '', ts: isTypeScript } = options;
  const babel = requireUnbundled(BABEL) as (options: TransformOptions) => TransformResult;
  if (/[/\\]node_modules[/\\]/.test(filename) && !isTypeScript) return babel(options);

  const project = projectOf(filename);
  const finish = (compiled?: Compiled) => {
    const visit = (node: Node) => {
      if (project) resolveAlias(node, project, jiti);
      if (compiled) restoreLines(node, compiled);
    };
    const plugin = ({ types }: Babel) => ({
      pre: ({ ast }: { ast: Node }) => types.traverseFast(ast, visit),
    });
    return babel({
      ...options,
      ...(compiled && { source: compiled.code, ts: false }),
      jsx: options.jsx && jsxOptions(project),
      babel: { ...options.babel, plugins: [plugin] },
    });
  };
  const withCompiler = () =>
    finish(compile(requireUnbundled(COMPILER) as typeof TypeScript, source, filename, project));

  if (isTypeScript && needsCompiler(source, project)) return withCompiler();
  const result = finish();
  return isTypeScript && result.error ? (orNothing(withCompiler) ?? result) : result;
}

/**
 * Resolves an import by the `paths` of the file's own tsconfig. jiti would use one tsconfig for all
 * files, and ignore project references.
 */
function resolveAlias(
  { source, callee, arguments: args }: Node,
  project: Project,
  jiti: Jiti,
): void {
  const isImportCall = callee?.type === 'Import' || callee?.name === 'require';
  const specifier = isImportCall ? args?.[0] : source;
  if (typeof specifier?.value !== 'string' || isBuiltin(specifier.value)) return;
  for (const candidate of project.candidatesFor(specifier.value)) {
    const url = jiti.esmResolve(candidate, { try: true });
    // An alias may point at a package's types. The package itself is then resolved as usual.
    if (url === undefined || /\.d\.[cm]?ts$/.test(url)) continue;
    specifier.value = fileURLToPath(url);
    return;
  }
}

/**
 * Gives a node its line in the original source. Babel prints each node on that line, so stack
 * traces match the source.
 */
function restoreLines(node: Node, compiled: Compiled): void {
  if (!node.loc) return;
  const { line, column } = node.loc.start;
  const place = { line: compiled.sourceLine(line, column) ?? 1, column };
  node.loc = { start: place, end: place };
}

function jsxOptions(project: Project | undefined): JSXOptions {
  const { jsx, jsxImportSource, jsxFactory, jsxFragmentFactory } = project?.options ?? {};
  return jsx?.startsWith('react-jsx') === true || jsxImportSource !== undefined
    ? { runtime: 'automatic', importSource: jsxImportSource }
    : { pragma: jsxFactory, pragmaFrag: jsxFragmentFactory };
}
