// The model that a benchmark is run on, from its command line.
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'base-url': { type: 'string' },
    'api-key-env': { type: 'string' },
    sample: { type: 'string' },
    concurrency: { type: 'string', default: '4' },
  },
});
const [id] = positionals;
if (id === undefined) {
  console.error(
    'Name a model: -- openai/<id>, -- anthropic/<id>, or -- <id> --base-url <url> [--api-key-env <name>].',
  );
  process.exit(2);
}

/** As a config would have it. */
export const model = values['base-url']
  ? { id, base_url: values['base-url'], api_key_env: values['api-key-env'] }
  : id;
export const sample = Number(values.sample ?? Infinity);
export const concurrency = Number(values.concurrency);
