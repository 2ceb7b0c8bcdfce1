import { execFileSync, spawnSync } from 'node:child_process';
import { test } from '@jest/globals';
import { config } from './fixtures.js';

const hasPython = spawnSync('python3', ['-c', 'import ensurepip, venv']).status === 0;

export const pythonTest = hasPython ? test : test.skip;

/** `.ci/run` downloads packages from PyPI into this folder, and installs uv. */
const { WHEELHOUSE } = process.env;

export const pypiTest = WHEELHOUSE ? test : test.skip;

export function installingFrom(folder = WHEELHOUSE) {
  return { PIP_NO_INDEX: '1', PIP_FIND_LINKS: folder, UV_OFFLINE: '1', UV_FIND_LINKS: folder };
}

/** A Python agent whose body is `code`. It sees `task`, `said`, `proxy_url` and `run_token`. */
export function pythonAgent(code, preamble = '', kind = 'def') {
  const body = ['said = task["user_instruction"]', ...code.split('\n')].join('\n    ');
  return `import json, os, sys, time\n${preamble}\n${kind} run(task, *, proxy_url, run_token):\n    ${body}\n`;
}

export const ECHO = 'return f"echo {said}"';

export function pythonProject(agent, recipe = {}, overrides = {}) {
  return {
    'dystopic.yaml': config({ agent: { entrypoint_file: 'agent.py', ...recipe }, ...overrides }),
    'agent.py': agent,
  };
}

/** Writes the wheel of a package `greeting` that holds `code`. */
export function buildWheel(folder, version, code) {
  const info = `greeting-${version}.dist-info`;
  const files = {
    'greeting.py': code,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: greeting\nVersion: ${version}\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  };
  const script = `import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    for name, text in json.loads(sys.argv[2]).items(): wheel.writestr(name, text)`;
  const path = `${folder}/greeting-${version}-py3-none-any.whl`;
  execFileSync('python3', ['-c', script, path, JSON.stringify(files)]);
}
