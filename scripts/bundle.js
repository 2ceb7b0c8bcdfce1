// Rebuilds dist/. With --check, fails if that leaves dist/ different from the commit.
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  globSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import { buildSync, transform } from 'esbuild';
import { licenseNotices } from './licenses.js';

// Slowest first, so that the others build in parallel with it.
const ENTRIES = {
  cli: 'cli/main.js',
  action: 'action/main.js',
  host: 'host/main.js',
  janitor: 'process/janitor-main.js',
  launcher: 'agent/js/launcher.js',
  storage: 'action/storage-worker.js',
};

async function node([script, ...args], cwd) {
  const child = spawn(process.execPath, [resolve(script), ...args], { stdio: 'inherit', cwd });
  const [code, signal] = await once(child, 'close');
  if (code !== 0) throw new Error(`${script} ${args.join(' ')} ended with ${code ?? signal}.`);
}

async function bundle(name, entry) {
  const ncc = 'node_modules/@vercel/ncc/dist/ncc/cli.js';
  const folder = resolve('dist', name);
  // Run in build/js: from the repository root, ncc would copy any package.json that a library might
  // read.
  await node([ncc, 'build', entry, '--out', folder, '--no-cache', '--quiet'], 'build/js');
  // ncc would minify only the entry. esbuild also keeps the parentheses around each module, which
  // tell V8 to compile it at once instead of parsing it twice. Names stay, since libraries read them.
  for (const file of globSync('*index.js', { cwd: folder })) {
    const path = resolve(folder, file);
    const options = {
      minifyWhitespace: true,
      minifySyntax: true,
      target: 'node22',
      legalComments: 'none',
      logLevel: 'error',
    };
    writeFileSync(path, (await transform(readFileSync(path, 'utf8'), options)).code);
  }
}

/** Copies a module's declarations, and those that they refer to. */
function copyTypes(module) {
  const copy = `dist/client/types/${module}.d.ts`;
  if (existsSync(copy)) return;
  cpSync(`build/types/${module}.d.ts`, copy);
  for (const [, path] of readFileSync(copy, 'utf8').matchAll(/['"](\.[^'"]+)\.js['"]/g))
    copyTypes(posix.join(posix.dirname(module), path));
}

// ncc cannot use TypeScript 7, so compile first and bundle the output. This also type-checks.
for (const folder of ['build/js', 'build/types']) rmSync(folder, { recursive: true, force: true });
const tsc = 'node_modules/@typescript/native/bin/tsc';
await Promise.all([node([tsc]), node([tsc, '--project', 'tsconfig.client.json'])]);

// ncc leaves stale chunks behind.
rmSync('dist', { recursive: true, force: true });
// Run two builds at a time, sharing one queue of entries.
const waiting = Object.entries(ENTRIES).values();
async function bundleWaiting() {
  for (const [name, entry] of waiting) await bundle(name, entry);
}
await Promise.all([bundleWaiting(), bundleWaiting()]);

// Browser code uses esbuild, since ncc only targets Node.
buildSync({
  entryPoints: {
    main: 'build/js/report/html/page/main.js',
    style: 'src/report/html/page/style.css',
    dashboard: 'src/platform/web/style.css',
  },
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  legalComments: 'none',
});

// zod stays external, so that the client and its types use the same copy as the importing project.
buildSync({
  entryPoints: ['build/js/platform/client/index.js'],
  outdir: 'dist/client',
  bundle: true,
  format: 'esm',
  platform: 'node',
  external: ['zod'],
  minify: true,
  keepNames: true,
});
copyTypes('platform/client/index');

for (const file of ['LICENSE', 'package.json', 'lib/jiti.mjs', 'dist/jiti.cjs', 'dist/babel.cjs']) {
  cpSync(`node_modules/jiti/${file}`, `dist/jiti/${file}`);
}

// Bundle TypeScript 6 to compile user files that jiti cannot. Version 7 is a native binary, which
// cannot be bundled.
const compiler = 'node_modules/@typescript/old';
buildSync({
  entryPoints: [`${compiler}/lib/typescript.js`],
  outfile: 'dist/typescript/typescript.cjs',
  platform: 'node',
  minify: true,
  logLevel: 'error',
});
writeFileSync(
  'dist/typescript/LICENSE.txt',
  readFileSync(`${compiler}/LICENSE.txt`, 'utf8').replaceAll('\r', ''),
);

for (const file of readdirSync('src/agent/python').filter((name) => name.endsWith('.py')))
  cpSync(`src/agent/python/${file}`, `dist/python/${file}`);

// Stored results are keyed by this hash, because another release may run or grade a trial
// differently. It covers all source except code that only displays or publishes a review.
const build = createHash('sha256');
const presentation = /^(action|cli|project|publish|report|platform\/web)\//;
const sources = globSync('**/*.{ts,tsx,py}', { cwd: 'src' }).map((file) =>
  file.replaceAll(sep, '/'),
);
for (const file of sources.filter((each) => !presentation.test(each)).sort())
  build.update(readFileSync(`src/${file}`));
writeFileSync('dist/engine-hash.txt', `${build.digest('hex')}\n`);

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
