import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_IMPORT = /(?:from |import\()'((?:@[\w-]+\/)?[\w-]+)['/]/g;

/** The licence of every package that the code in `folder` imports. ncc's own list misses most. */
export function licenseNotices(folder) {
  const imported = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.js'))
    .flatMap((file) => [...readFileSync(join(folder, file), 'utf8').matchAll(PACKAGE_IMPORT)])
    .map(([, name]) => name);
  const query = [...new Set(imported)].map((name) => `:root > #${name}, :root > #${name} *`);
  const packages = JSON.parse(execSync(`npm query "${query.join(', ')}"`, { maxBuffer: Infinity }));
  const notices = packages.map(({ name, version, license, path }) => {
    const file = readdirSync(path)
      .sort()
      .find((each) => /^(licen[cs]e|copyright)/i.test(each));
    const text = file ? readFileSync(join(path, file), 'utf8').replaceAll('\r', '').trim() : '';
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  return [...new Set(notices)].sort().join('\n---\n\n');
}
