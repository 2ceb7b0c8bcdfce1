const NO_CONTEXT = 'Serve the documents through a tool, with ledger_read or a handler.';
const NO_WORKSPACE = 'Coding scenarios cannot be run; remove it.';

/**
 * Keys of the hosted Dystopic product that are not supported here, each with advice. They are
 * errors because ignoring one would check less than the user expects.
 */
const UNSUPPORTED_KEYS: ReadonlyMap<string, string> = new Map([
  ['agents', 'A config holds one agent, under "agent".'],
  ['endpoint_url', 'Call the endpoint from an entrypoint or a run_command.'],
  ['requirements', 'Install packages with agent.setup.'],
  ['python_version', 'Name the interpreter in agent.python, such as python3.12.'],
  ['credential_refs', 'Name the variables in agent.required_env.'],
  ['harness_schema', 'Put these settings in agent.env.'],
  ['harness_variant', 'Put these settings in agent.env.'],
  ['passthrough_binding', 'Give the address as passthrough_url.'],
  ['nest', 'Join entities in a handler.'],
  ['world_id', 'Put the entities in "world" or in "initial_state".'],
  ['context_store', NO_CONTEXT],
  ['_context_stores', NO_CONTEXT],
  ['workspace_seed', NO_WORKSPACE],
  ['scenario_ref', NO_WORKSPACE],
  ['setup_command', NO_WORKSPACE],
  ['eval', NO_WORKSPACE],
  ['e2b_template', NO_WORKSPACE],
]);

export function notSupported(key: string): string | undefined {
  const advice = UNSUPPORTED_KEYS.get(key);
  return advice && `"${key}" is not supported. ${advice}`;
}
