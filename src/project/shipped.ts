// Files that we copy from our own package into the user's repository.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { GeneratedFile } from './write-files.js';

export const ACTION_COPY = '.github/actions/dystopic';

/** The copy's .gitattributes. GitHub collapses a minified file's diff unless it is told not to. */
export const COPY_GITATTRIBUTES = '* diff -linguist-generated\ndist/** -text\n';

const SCHEMA_FOLDER = '.dystopic';
const SCHEMAS = ['config', 'scenarios'] as const;

export function actionCopy(root: string, dist: string): GeneratedFile {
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
  content.set('.gitattributes', Buffer.from(COPY_GITATTRIBUTES));
  return { path: join(root, ACTION_COPY), content };
}

/** The JSON schemas for editor autocompletion, written beside the config in `folder`. */
export function editorSchemas(folder: string, dist: string): GeneratedFile[] {
  return SCHEMAS.map((kind) => ({
    path: join(folder, SCHEMA_FOLDER, `${kind}.schema.json`),
    content: readFileSync(join(dist, `${kind}.schema.json`), 'utf8'),
  }));
}

/** The comment that tells editors where a YAML file's schema is. */
export function schemaComment(kind: (typeof SCHEMAS)[number]): string {
  return `# yaml-language-server: $schema=${SCHEMA_FOLDER}/${kind}.schema.json\n`;
}

export function template(name: string, dist: string): string {
  return readFileSync(join(dirname(dist), 'templates', name), 'utf8');
}
