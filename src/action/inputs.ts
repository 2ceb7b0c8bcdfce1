import { getInput } from '@actions/core';
import * as z from 'zod';
import { kebabCase, parseOptions, reviewOptionsSchema } from '../schema/options.js';
import { PreflightError } from '../schema/preflight.js';

const choice = <const Choices extends [string, ...string[]]>(...choices: Choices) =>
  z.enum(choices, { error: `must be ${choices.join(' or ')}` }).default(choices[0]);

const toggle = z.stringbool({ error: 'must be true or false' });

const inputsSchema = reviewOptionsSchema.extend({
  githubToken: z.string().default(''),
  fresh: toggle.default(false),
  forks: choice('skip', 'run'),
  drafts: choice('skip', 'run'),
  onIncomplete: choice('auto', 'skip', 'fail'),
  comment: toggle.default(true),
  cache: toggle.default(true),
  uploadReport: toggle.default(true),
});

export type Inputs = z.infer<typeof inputsSchema>;

/** Only what finds our comment, so that a mistake in another input can be reported there. */
export function readPublishingInputs(): Inputs {
  return parse(['githubToken', 'config', 'suite', 'comment']);
}

export function readInputs(): Inputs {
  // Running the repository's suite instead would not be the check that the workflow asks for.
  const hosted = ['api-key', 'base-url', 'platform-suite'].find(
    (name) => !/^(|false)$/i.test(getInput(name)),
  );
  if (hosted !== undefined) {
    throw new PreflightError(
      'not_supported',
      `The input "${hosted}" is not supported. Remove it; the suite and the gate live in dystopic.yaml.`,
    );
  }
  return parse(Object.keys(inputsSchema.shape));
}

function parse(keys: string[]): Inputs {
  const values = keys.map((key) => [key, getInput(kebabCase(key)) || undefined] as const);
  return parseOptions(inputsSchema, Object.fromEntries(values), (name) => `The input "${name}"`);
}
