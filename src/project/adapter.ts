import type { FoundAgent } from './find-agent.js';
import type { Language } from './package-manager.js';

/** What an adapter throws until its owner has edited it. */
export const UNEDITED = 'Edit this file so that run calls your agent';

/** An entrypoint around an agent that has none. Where its function is unknown, it fails until edited. */
export function adapterFor(
  agent: FoundAgent | undefined,
  language: Language,
): { file: string; content: string } {
  const hint = JSON.stringify(`${UNEDITED}${agent ? `, which seems to be in ${agent.file}` : ''}.`);
  return language === 'python' ? python(agent, hint) : javascript(agent, hint);
}

function python(agent: FoundAgent | undefined, hint: string) {
  // An entrypoint imports from its own folder.
  const [, root = '', path = ''] =
    /^(src\/)?(.*?)(?:\/__init__)?\.py$/.exec(agent?.file ?? '') ?? [];
  const name = /^[\w/]+$/.test(path) ? agent?.name : undefined;
  const [keyword, wait] = agent?.isAsync ? ['async ', 'await '] : ['', ''];
  const content = `${name ? `from ${path.replaceAll('/', '.')} import ${name} as agent\n\n\n` : ''}${keyword}def run(task, *, proxy_url, run_token):
    # Have the agent's tools POST to f"{proxy_url}/tools/{name}", with run_token as the bearer
    # token, so that they work on the simulated world and not on the real one.
    ${name ? `return ${wait}agent(task["user_instruction"])` : `raise NotImplementedError(${hint})`}
`;
  return { file: `${root}dystopic_agent.py`, content };
}

function javascript(agent: FoundAgent | undefined, hint: string) {
  const isTyped = agent?.file.endsWith('ts') ?? false;
  const from = JSON.stringify(`./${agent?.file.replace(/ts$/, 'js') ?? ''}`);
  const content = `${agent?.name ? `import { ${agent.name} as agent } from ${from};\n\n` : ''}// The second argument holds callTool(name, args). Have the agent's tools call that, so that they
// work on the simulated world and not on the real one.
export async function run(task${isTyped ? ': { user_instruction: string }' : ''}) {
  ${agent?.name ? 'return agent(task.user_instruction);' : `throw new Error(${hint});`}
}
`;
  return { file: `dystopic-agent.${isTyped ? 'ts' : 'mjs'}`, content };
}
