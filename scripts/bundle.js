// Rebuilds dist/. With --check, fails if that leaves dist/ different from the commit.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { minifySync } from '@swc/core';
import { buildSync } from 'esbuild';
import { licenseNotices } from './licenses.js';

const ENTRIES = {
  action: 'action/main.js',
  cli: 'cli/main.js',
  host: 'host/main.js',
  janitor: 'process/janitor.js',
  launcher: 'agent/launcher.js',
  storage: 'action/storage-worker.js',
};

const node = (args, cwd) => execFileSync(process.execPath, args, { stdio: 'inherit', cwd });

/** Copies a module's declarations, and those that they refer to. */
function copyTypes(module) {
  const copy = `dist/client/types/${module}.d.ts`;
  if (existsSync(copy)) return;
  cpSync(`build/js/${module}.d.ts`, copy);
  for (const [, path] of readFileSync(copy, 'utf8').matchAll(/['"](\.[^'"]+)\.js['"]/g))
    copyTypes(posix.join(posix.dirname(module), path));
}

// Compiling first type-checks once instead of once per bundle.
rmSync('build/js', { recursive: true, force: true });
node(['node_modules/typescript/bin/tsc', '--declaration']);

// ncc leaves stale chunks behind.
rmSync('dist', { recursive: true, force: true });
for (const [name, entry] of Object.entries(ENTRIES)) {
  const options = ['--minify', '--no-cache', '--quiet'];
  const ncc = resolve('node_modules/@vercel/ncc/dist/ncc/cli.js');
  // From the root, ncc would copy every package.json that a library might look for there.
  node([ncc, 'build', entry, '--out', resolve('dist', name), ...options], 'build/js');
  // ncc minifies only the entry, and not the chunks that are loaded on demand.
  for (const chunk of readdirSync(`dist/${name}`).filter((file) => file.endsWith('.index.js'))) {
    const path = `dist/${name}/${chunk}`;
    const { code } = minifySync(readFileSync(path, 'utf8'), {
      module: true,
      compress: false,
      mangle: { keepClassNames: true },
    });
    writeFileSync(path, code);
  }
}

// ncc builds only for Node.
buildSync({
  entryPoints: {
    main: 'build/js/page/main.js',
    style: 'src/page/style.css',
    dashboard: 'src/web/style.css',
  },
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  legalComments: 'none',
});

// The exported client shares zod with its user, as its types do.
buildSync({
  entryPoints: ['build/js/client/index.js'],
  outdir: 'dist/client',
  bundle: true,
  format: 'esm',
  platform: 'node',
  external: ['zod'],
  minify: true,
  keepNames: true,
});
copyTypes('client/index');

for (const file of ['LICENSE', 'package.json', 'lib/jiti.mjs', 'dist/jiti.cjs', 'dist/babel.cjs']) {
  cpSync(`node_modules/jiti/${file}`, `dist/jiti/${file}`);
}

for (const file of readdirSync('src/agent').filter((name) => name.endsWith('.py')))
  cpSync(`src/agent/${file}`, `dist/python/${file}`);

// Stored results are kept by this, since other code may run or grade a trial otherwise.
const grader = createHash('sha256');
for (const folder of ['agent', 'host', 'model', 'schema', 'store', 'text', 'trial'])
  for (const file of readdirSync(`src/${folder}`)
    .filter((name) => /\.(ts|py)$/.test(name))
    .sort())
    grader.update(readFileSync(`src/${folder}/${file}`));
writeFileSync('dist/grader.txt', `${grader.digest('hex')}\n`);

writeFileSync('dist/licenses.txt', licenseNotices('build/js'));

const { publishedSchemas } = await import('../build/js/schema/published.js');
for (const [name, schema] of Object.entries(publishedSchemas()))
  writeFileSync(
    `dist/${name}.schema.json`,
    `${JSON.stringify(schema, null, name === 'review' ? 2 : 0)}\n`,
  );

if (process.argv.includes('--check')) {
  // Unlike git diff, git status also sees a new chunk.
  const stale = execFileSync('git', ['status', '--porcelain', '--', 'dist'], { encoding: 'utf8' });
  if (stale) {
    console.error(`dist/ is not current. Run "npm run bundle" and commit:\n${stale}`);
    process.exitCode = 1;
  }
}
