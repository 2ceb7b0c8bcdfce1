import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { newFolder } from './folders.js';
import { onPath } from './processes.js';

/**
 * Putting pip into a virtual environment takes seconds, and the python3 on this PATH leaves it out.
 * `pip` then works only in an environment that can see the machine's packages.
 */
export function withQuickVenvs() {
  const folder = newFolder();
  const scripts = {
    python3: `if [ "$1 $2" = "-m venv" ]; then set -- "$@" --without-pip; fi
      exec "${onPath('python3')}" "$@"`,
    pip: 'exec "$VIRTUAL_ENV/bin/python" -m pip "$@"',
  };
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  return { PATH: folder + delimiter + process.env.PATH };
}
