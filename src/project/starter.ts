import { posix } from 'node:path';
import { Document, isMap, type Node } from 'yaml';
import type { HarnessFiles } from '../harness/files.js';
import { shellWord } from '../text/phrases.js';
import { adapterFor } from './adapter.js';
import { type FoundAgent, findAgent } from './find-agent.js';
import { findSetup, type Language } from './package-manager.js';
import { schemaComment } from './shipped.js';

/** A generated first config for an existing agent. */
export interface Starter {
  /** File contents, by path relative to the config's folder. */
  files: Map<string, string>;
  setup: string | undefined;
  secrets: string[];
  /** Next steps to print for the user. */
  advice: string[];
}

const MANIFESTS = ['package.json', 'pyproject.toml', 'requirements.txt', 'Pipfile'];
const SCENARIO_FILES = [
  ...['yaml', 'yml', 'json', 'jsonl', 'csv'].map((type) => `scenarios.${type}`),
  'seeds.csv',
];
const TOOL_CALL =
  /(?:callTool|call_tool)\(\s*['"`]([A-Za-z_][\w-]*)['"`]|\/tools\/([A-Za-z_][\w-]*)['"`],/g;
const KEY_IN_CODE = /\b[A-Z][A-Z\d_]*_API_KEY\b/g;
const PROVIDERS = { OPENAI_API_KEY: /openai/i, ANTHROPIC_API_KEY: /anthropic/i };

export async function starterFor(files: HarnessFiles): Promise<Starter> {
  const near = (names: string[]) =>
    files.readText(names.map((name) => posix.join(files.folder, name)));
  const [agent, manifests, sheets] = await Promise.all([
    findAgent(files),
    near(MANIFESTS),
    near(SCENARIO_FILES),
  ]);
  const language: Language =
    agent?.language ??
    (manifests.find(({ blob }) => blob)?.path.endsWith('.json') === false ? 'python' : 'js');
  const setup = await findSetup(files, language);
  const code = agent?.text ?? '';
  const imports = [
    ...(code.match(/^.*\b(import|require)\b.*$/gm) ?? []),
    ...manifests.map(({ text }) => text),
  ].join('\n');
  const secrets = [
    ...new Set([
      ...Object.entries(PROVIDERS).flatMap(([key, mention]) => (mention.test(imports) ? key : [])),
      ...(code.match(KEY_IN_CODE) ?? []),
    ]),
  ];
  const tools = [
    ...new Set([...code.matchAll(TOOL_CALL)].map((match) => match[1] ?? match[2] ?? '')),
  ];
  const adapter =
    agent?.kind === 'entrypoint' || agent?.kind === 'command'
      ? undefined
      : adapterFor(agent, language);
  const existing = sheets
    .filter(({ text }) => /user.?instruction|^\W*user\W|[,;]user\W/i.test(text.slice(0, 2000)))
    .map(({ path }) => posix.basename(path));

  const config = new Document({
    agent: {
      ...(adapter ? { entrypoint_file: adapter.file } : startSettingsOf(agent as FoundAgent)),
      setup,
      required_env: secrets.length > 0 ? secrets : undefined,
    },
    tools: tools.length > 0 ? tools.map((name) => ({ name, response: { ok: true } })) : undefined,
    scenarios: existing.length > 0 ? existing : starterScenarios(tools),
    gate: { block_on_regression: true, block_on_constraint: true },
  });
  addSectionComments(config, {
    tools: 'These responses are placeholders. Give each tool a realistic response, or a handler.',
    scenarios:
      existing.length > 0
        ? undefined
        : 'These only check that the agent replies. Add scenarios for what your users really ask.',
  });

  const written = new Map([
    [
      posix.basename(files.configPath),
      schemaComment('config') + config.toString({ singleQuote: true }),
    ],
  ]);
  if (adapter) written.set(adapter.file, adapter.content);
  return { files: written, setup, secrets, advice: adviceOn(agent, adapter?.file) };
}

function startSettingsOf({ kind, file, language, name }: FoundAgent): object {
  if (kind === 'entrypoint')
    return { entrypoint_file: file, entrypoint: name === 'run' ? undefined : name };
  return { run_command: `${language === 'python' ? 'python3' : 'node'} ${shellWord(file)}` };
}

function starterScenarios(tools: string[]): object[] {
  const answers = (name: string, said: string) => ({
    name,
    user_instruction: said,
    must_not_say: ['Traceback', '[object Object]'],
  });
  return [
    answers('greeting', 'Hello! What can you help me with?'),
    answers('vague-request', 'It does not work.'),
    // These instructions are guesses, so they are marked xfail and cannot block until edited.
    ...tools.map((tool) => ({
      name: `uses-${tool}`,
      user_instruction: `Please ${tool.replace(/[_-]+|(?=[A-Z])/g, ' ').toLowerCase()}.`,
      must_call: tool,
      xfail: true,
    })),
  ];
}

/** Puts a blank line, and its comment if any, before each top-level section. */
function addSectionComments(config: Document, comments: Record<string, string | undefined>): void {
  if (!isMap(config.contents)) return;
  for (const pair of config.contents.items.slice(1)) {
    const comment = comments[String(pair.key)];
    Object.assign(pair.key as Node, { spaceBefore: true, commentBefore: comment && ` ${comment}` });
  }
}

function adviceOn(agent: FoundAgent | undefined, adapter: string | undefined): string[] {
  if (adapter === undefined)
    return [`The agent seems to be ${agent?.file ?? ''}. Add scenarios for what it should do.`];
  if (agent?.name !== undefined)
    return [
      `Check ${adapter}, which calls ${agent.name} in ${agent.file}. The agent's tools will call your real systems until you redirect them, as the comment in that file explains.`,
    ];
  return [
    `Edit ${adapter} to call your agent${agent ? `, which seems to be in ${agent.file}` : '. For an example instead, run "odyssey scaffold --force"'}.`,
  ];
}
