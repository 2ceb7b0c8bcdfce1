import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// Top to bottom: a folder of src/ imports only from the folders after it.
// The Action also skips those before `client`, so that its bundle holds no server.
const LAYERS = [
  'action',
  'cli',
  'web',
  'server',
  'worker',
  'platform',
  'client',
  'project',
  'publish',
  'report',
  'page',
  'review',
  'trial',
  'agent',
  'host',
  'harness',
  'store',
  'git',
  'model',
  'process',
  'api',
  'schema',
  'text',
];

// A selector, unlike no-restricted-imports, also sees import().
const importOf = (pattern, message) => ({
  selector: `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType)[source.value=${pattern}]`,
  message,
});

const importDirection = LAYERS.map((layer, index) => {
  const below = LAYERS.slice(layer === 'action' ? LAYERS.indexOf('client') : index + 1);
  const outward = importOf(
    new RegExp(`^\\.\\.\\x2f(?!(${below.join('|')})\\x2f)`),
    `src/${layer} may import only from: ${below.join(', ') || 'packages'}.`,
  );
  const toolkit = importOf(/^@actions\x2f(core|github)/, 'Only src/action talks to the runner.');
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-syntax': ['error', outward, ...(layer === 'action' ? [] : [toolkit])] },
  };
});

export default defineConfig(
  { ignores: ['dist', 'build', 'coverage'] },
  { languageOptions: { globals: globals.node } },
  js.configs.recommended,
  {
    files: ['__tests__/**/*.ts'],
    extends: [tseslint.configs.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ExpressionStatement > CallExpression[callee.object.name=fc][callee.property.name=assert]',
          message: 'Await fc.assert, or the test cannot fail.',
        },
      ],
    },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  importDirection,
);
