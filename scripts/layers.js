// An ESLint rule that keeps imports between the folders of src/ pointing one way.
import { dirname, join, relative, sep } from 'node:path';

const SOURCE = join(import.meta.dirname, '..', 'src');

/** Top to bottom. A folder and its subfolders may import only from folders later in this list. */
const LAYERS = [
  'action',
  'cli',
  'platform/web',
  'platform/server',
  'platform/worker',
  'platform/shared',
  'platform/db',
  'platform/client',
  'project',
  'publish',
  'report',
  'report/html/page',
  'review',
  'trial',
  'agent',
  'host',
  'harness',
  'store',
  'git',
  'model',
  'process',
  'platform/api',
  'schema',
  'text',
];

/** The innermost layer that holds a file. */
function layerOf(file) {
  const path = relative(SOURCE, file).replaceAll(sep, '/');
  return LAYERS.findLast((layer) => path.startsWith(`${layer}/`));
}

function allowedIn(layer) {
  // The Action may not import the CLI or server layers, which keeps them out of its bundle.
  const first = layer === 'action' ? LAYERS.indexOf('platform/client') : LAYERS.indexOf(layer) + 1;
  return LAYERS.slice(first);
}

function problemWith(specifier, file) {
  const layer = layerOf(file);
  if (layer === undefined) return 'Add this folder to the layers in scripts/layers.js.';
  if (/^@actions\/(core|github)/.test(specifier) && layer !== 'action')
    return 'Only src/action talks to the runner.';
  if (!specifier.startsWith('.')) return undefined;
  const allowed = allowedIn(layer);
  return [layer, ...allowed].includes(layerOf(join(dirname(file), specifier)))
    ? undefined
    : `src/${layer} may import only from: ${allowed.join(', ') || 'packages'}.`;
}

export const importDirection = {
  create: (context) => ({
    'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType'(
      node,
    ) {
      const specifier = node.source?.value;
      const message = typeof specifier === 'string' && problemWith(specifier, context.filename);
      if (message) context.report({ node, message });
    },
  }),
};
