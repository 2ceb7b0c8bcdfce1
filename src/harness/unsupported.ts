const NO_MODELS = 'Every scenario is graded by its scorers, without a model.';
const USE_HANDLER = 'Write the rule in a handler.';

/** Settings that users bring from elsewhere. Ignoring one would check less than they think. */
export const UNSUPPORTED_KEYS: ReadonlyMap<string, string> = new Map([
  ['model', NO_MODELS],
  ['models', NO_MODELS],
  ['python', 'Start a Python agent with run_command.'],
  ['agents', 'A config holds one agent, under "agent".'],
  ['endpoint_url', 'Call the endpoint from an entrypoint or a run_command.'],
  ['ledger_schema', 'Remove it; the world needs no schema.'],
  ['ledger_read', USE_HANDLER],
  ['ledger_adapter', USE_HANDLER],
  ['preconditions', USE_HANDLER],
  ['passthrough_url', 'Call the service from a handler.'],
  ['failure_rules', USE_HANDLER],
]);
