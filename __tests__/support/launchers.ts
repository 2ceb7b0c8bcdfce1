// Starts an agent in its real launcher, with no review around it. That takes a fifth of the time.
import { join } from 'node:path';
import { afterEach } from '@jest/globals';
import { JsAgent } from '../../src/agent/js/js-agent.js';
import { PythonAgent } from '../../src/agent/python/python-agent.js';
import { Child } from '../../src/process/child.js';
import { newFolder, projectRoot, writeFiles } from './folders.js';
import { cleanEnv } from './processes.js';

const TIMEOUT_S = 30;

/** No proxy is behind these, so the agent cannot call a tool. */
const ACCESS = { proxyUrl: 'proxy', runToken: 'token', mcpUrl: 'proxy/mcp/token' };

const children = [];
afterEach(() => children.splice(0).forEach((child) => child.kill()));

function spawn(...args) {
  children.push(new Child(...args));
  return children.at(-1);
}

function optionsFor(file, code) {
  const cwd = newFolder();
  writeFiles(cwd, { [file]: code });
  return {
    scratch: { root: cwd, newFolder, spawn },
    dist: join(projectRoot, 'dist'),
    cwd,
    env: cleanEnv,
    file: join(cwd, file),
    name: 'run',
    isolate: false,
    loadTimeoutS: TIMEOUT_S,
  };
}

export function launchJs(code, file = 'agent.mjs') {
  return JsAgent.start({ ...optionsFor(file, code), tools: [] });
}

export function launchPython(code, python = 'python3') {
  const options = optionsFor('agent.py', code);
  return PythonAgent.start({ ...options, python, checkout: options.cwd, round: 0, copy: 0 });
}

/** One trial of one turn. Gives the launcher's answer, and the warning for the report. */
export async function trialOf(agent, said) {
  const session = await agent.startSession(ACCESS, false);
  const answer = await session.ask({ user_instruction: said }, TIMEOUT_S);
  await session.end();
  return { ...answer, warning: session.warning };
}
