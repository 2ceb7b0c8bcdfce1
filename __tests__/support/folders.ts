import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { stringify } from 'yaml';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const root = realpathSync(mkdtempSync(join(tmpdir(), 'gate-test-')));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export function newFolder() {
  return mkdtempSync(join(root, 't-'));
}

/** Text and bytes are written as they are, other values as YAML, and null deletes. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    if (content === null) {
      rmSync(path);
      continue;
    }
    mkdirSync(dirname(path), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(path, isRaw ? content : stringify(content));
  }
}
