import type { FoundAgent } from './find-agent.js';
import type { Language } from './package-manager.js';

/** The message that a placeholder adapter throws. `odyssey doctor` looks for it in the file. */
export const PLACEHOLDER_ERROR = 'Edit this file so that run calls your agent';

/**
 * Generates an entrypoint file for an agent that has none. If the agent's function was not found,
 * the file throws until the user edits it.
 */
export function adapterFor(
  agent: FoundAgent | undefined,
  language: Language,
): { file: string; content: string } {
  const hint = JSON.stringify(
    `${PLACEHOLDER_ERROR}${agent ? `, which seems to be in ${agent.file}` : ''}.`,
  );
  return language === 'python' ? python(agent, hint) : javascript(agent, hint);
}

function python(agent: FoundAgent | undefined, hint: string) {
  // Python imports resolve from the entrypoint's folder, so an agent in src/ gets its adapter
  // there.
  const [, root = '', path = ''] =
    /^(src\/)?(.*?)(?:\/__init__)?\.py$/.exec(agent?.file ?? '') ?? [];
  const name = /^[\w/]+$/.test(path) ? agent?.name : undefined;
  const [keyword, wait] = agent?.isAsync ? ['async ', 'await '] : ['', ''];
  const content = `${name ? `from ${path.replaceAll('/', '.')} import ${name} as agent\n\n\n` : ''}${keyword}def run(task, *, proxy_url, run_token):
    # Make your agent's tools POST to f"{proxy_url}/tools/{name}", with run_token as the bearer
    # token, so that they use simulated data instead of your real systems.
    ${name ? `return ${wait}agent(task["user_instruction"])` : `raise NotImplementedError(${hint})`}
`;
  return { file: `${root}dystopic_agent.py`, content };
}

function javascript(agent: FoundAgent | undefined, hint: string) {
  const isTyped = agent?.file.endsWith('ts') ?? false;
  const from = JSON.stringify(`./${agent?.file.replace(/ts$/, 'js') ?? ''}`);
  const content = `${agent?.name ? `import { ${agent.name} as agent } from ${from};\n\n` : ''}// run also receives { callTool } as its second argument. Make your agent's tools use
// callTool(name, args), so that they work on simulated data instead of your real systems.
export async function run(task${isTyped ? ': { user_instruction: string }' : ''}) {
  ${agent?.name ? 'return agent(task.user_instruction);' : `throw new Error(${hint});`}
}
`;
  return { file: `dystopic-agent.${isTyped ? 'ts' : 'mjs'}`, content };
}
