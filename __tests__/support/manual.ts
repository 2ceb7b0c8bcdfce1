import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './folders.js';

export const read = (file) => readFileSync(join(projectRoot, file), 'utf8');

export const PAGES = ['README.md', ...globSync('docs/**/*.md', { cwd: projectRoot })];

export function blocksIn(page, language) {
  const blocks = read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'));
  return [...blocks].map(([, text]) => text);
}
