// Guesses which source file is the agent, so that `ci init` can write a starter config.
import { posix } from 'node:path';
import type { HarnessFiles } from '../harness/files.js';
import { byText } from '../text/order.js';
import type { Language } from './package-manager.js';

/** The likeliest agent in or below the config's folder. */
export interface FoundAgent {
  /** Relative to the config's folder. */
  file: string;
  text: string;
  language: Language;
  /** How the agent can be called. `function` and `unknown` need a generated adapter. */
  kind: 'entrypoint' | 'command' | 'function' | 'unknown';
  /** The function's name, if one was found. */
  name?: string;
  isAsync?: boolean;
}

const SOURCE = /\.(py|[cm]?[jt]s)$/;
const NOT_THE_AGENT =
  /(^|\/)(\.[^/]+|node_modules|dist|build|venv|site-packages|tests?|__tests__)\/|(^|\/)(test_[^/]*|conftest\.py|setup\.py)$|[._](test|spec|config|d|min)\.\w+$/;
const MAX_FILES_READ = 500;

const FUNCTION =
  /^(async +)?def +(\w+)\(([^)]*)|(?:^|; *)export +(async +)?function +(\w+) *\(([^)]*)|(?:^|; *)export +const +(\w+)[^=\n]*= *(async *)?\(([^)]*)/gm;
const TAKES_OUR_CONTEXT = /\b(callTool|proxyUrl|mcpUrl|proxy_url|mcp_url)\b/;
const TAKES_A_TASK = /^\s*(task|task_input|taskInput)\b|\buser_instruction\b/;
const AGENT_FUNCTION_NAME = /^(run|answer|ask|chat|respond|reply|handle|invoke)|agent$/i;
const USES_A_MODEL =
  /openai|anthropic|langchain|langgraph|pydantic_ai|crewai|litellm|from ['"]ai['"]|from agents import/i;

const KINDS: FoundAgent['kind'][] = ['entrypoint', 'command', 'function', 'unknown'];

export async function findAgent(files: HarnessFiles): Promise<FoundAgent | undefined> {
  const prefix = files.folder === '.' ? '' : `${files.folder}/`;
  const candidates = files.tree.paths
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length))
    .filter((file) => SOURCE.test(file) && !NOT_THE_AGENT.test(file))
    .sort(byText((file) => `${nameRank(file)} ${file.split('/').length} ${file}`))
    .slice(0, MAX_FILES_READ);
  const read = await files.readText(candidates.map((file) => prefix + file));
  const rank = ({ kind, text }: FoundAgent) =>
    2 * KINDS.indexOf(kind) + Number(!USES_A_MODEL.test(text));
  return read
    .map(({ path, text }) => inspect(path.slice(prefix.length), text))
    .filter(
      ({ kind, file, text }) =>
        KINDS.indexOf(kind) < 2 || USES_A_MODEL.test(text) || nameRank(file) < 2,
    )
    .sort((one, other) => rank(one) - rank(other))[0];
}

function nameRank(file: string): number {
  const { name } = posix.parse(file);
  return [
    /^(agent|port)$/i.test(name),
    /agent|bot|assistant/i.test(file),
    /^(main|index|app)$/.test(name),
    true,
  ].indexOf(true);
}

function inspect(file: string, text: string): FoundAgent {
  const source = {
    file,
    text,
    language: file.endsWith('.py') ? ('python' as const) : ('js' as const),
  };
  const functions = [...text.matchAll(FUNCTION)].map((match) => ({
    name: match[2] ?? match[5] ?? match[7] ?? '',
    parameters: match[3] ?? match[6] ?? match[9] ?? '',
    isAsync: Boolean(match[1]),
  }));
  const entrypoint =
    functions.find(
      ({ name, parameters }) =>
        name === 'run' && (TAKES_A_TASK.test(parameters) || text.includes('user_instruction')),
    ) ??
    functions.find(
      ({ parameters }) => TAKES_A_TASK.test(parameters) && TAKES_OUR_CONTEXT.test(parameters),
    );
  if (entrypoint) return { ...source, kind: 'entrypoint', name: entrypoint.name };
  if (/DYSTOPIC_(TASK|RESULT)_/.test(text)) return { ...source, kind: 'command' };
  const answering = functions.find(
    ({ name, parameters }) => AGENT_FUNCTION_NAME.test(name) && parameters.trim() !== '',
  );
  return answering
    ? { ...source, kind: 'function', name: answering.name, isAsync: answering.isAsync }
    : { ...source, kind: 'unknown' };
}
