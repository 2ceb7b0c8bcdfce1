// What we copy from our own package into a repository.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Piece } from './write-files.js';

export const ACTION_COPY = '.github/actions/dystopic';

/** The copy's .gitattributes. GitHub collapses a minified file's diff unless it is told not to. */
export const VISIBLE_DIFF = '* diff -linguist-generated\ndist/** -text\n';

const SCHEMA_FOLDER = '.dystopic';
const SCHEMAS = ['config', 'scenarios'] as const;

export function actionCopy(root: string, dist: string): Piece {
  const home = dirname(dist);
  const bundles = readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter(
      (name) =>
        !/^(cli|client)\b|dashboard|\.schema\.json$/.test(name) &&
        statSync(join(dist, name)).isFile(),
    )
    .map((name) => join('dist', name));
  const content = new Map<string, Buffer>(
    ['action.yml', 'LICENSE', ...bundles].map((name) => [name, readFileSync(join(home, name))]),
  );
  content.set('.gitignore', Buffer.from('# Many repositories ignore dist/ and lib/.\n!*\n'));
  content.set('.gitattributes', Buffer.from(VISIBLE_DIFF));
  return { path: join(root, ACTION_COPY), content };
}

/** They go beside the config in `folder`. */
export function editorSchemas(folder: string, dist: string): Piece[] {
  return SCHEMAS.map((kind) => ({
    path: join(folder, SCHEMA_FOLDER, `${kind}.schema.json`),
    content: readFileSync(join(dist, `${kind}.schema.json`), 'utf8'),
  }));
}

/** The first line of a YAML file, by which editors find its schema. */
export function schemaComment(kind: (typeof SCHEMAS)[number]): string {
  return `# yaml-language-server: $schema=${SCHEMA_FOLDER}/${kind}.schema.json\n`;
}

export function template(name: string, dist: string): string {
  return readFileSync(join(dirname(dist), 'templates', name), 'utf8');
}
