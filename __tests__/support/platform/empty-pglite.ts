import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
} from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../../../src/text/or-nothing.js';
import { projectRoot } from '../folders.js';

const { optionalDependencies } = JSON.parse(
  readFileSync(join(projectRoot, 'package.json'), 'utf8'),
);
const KEPT = join(projectRoot, 'build', `pglite-${optionalDependencies['@electric-sql/pglite']}`);

/** Optimising PGlite's WebAssembly costs a third of its start, and no test runs long enough to gain. */
export const UNOPTIMISED = '--liftoff-only';

/** Runs a script in a PGlite database, which is made if it is missing. Jest cannot load PGlite itself. */
export function runInPglite(folder, script) {
  const program = `import { readFileSync } from 'node:fs';
    import { PGlite } from '@electric-sql/pglite';
    const database = await PGlite.create(process.argv[1]);
    await database.exec(readFileSync(0, 'utf8'));
    await database.close();`;
  execFileSync(process.execPath, [UNOPTIMISED, '--input-type=module', '--eval', program, folder], {
    cwd: projectRoot,
    input: script,
  });
}

/** Making an empty database takes five seconds, so the tests copy one. */
export function copyEmptyPglite(dataDir) {
  if (!existsSync(KEPT)) {
    mkdirSync(join(projectRoot, 'build'), { recursive: true });
    const made = mkdtempSync(`${KEPT}-`);
    runInPglite(made, 'select 1');
    // Another test file may have been quicker.
    orNothing(() => renameSync(made, KEPT));
  }
  mkdirSync(dataDir, { mode: 0o700 });
  cpSync(realpathSync(KEPT), join(dataDir, 'database'), { recursive: true });
}
