import { getInput } from '@actions/core';
import * as z from 'zod';
import { kebabCase, parseOptions, reviewOptionsSchema } from '../schema/config/options.js';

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
  platformSuite: toggle.default(false),
  apiKey: z.string().optional(),
  baseUrl: z.string().optional(),
});

export type Inputs = z.infer<typeof inputsSchema>;

/**
 * Reads only the inputs needed to find our comment, so that an error in any other input can still
 * be reported there.
 */
export function readPublishingInputs(): Inputs {
  return parse(['githubToken', 'config', 'suite', 'comment', 'platformSuite', 'apiKey', 'baseUrl']);
}

export function readInputs(): Inputs {
  return parse(Object.keys(inputsSchema.shape));
}

/**
 * `base-url` alone also selects the platform. Falling back to the repository's suite would silently
 * run a different check.
 */
export function usesPlatform({ platformSuite, apiKey, baseUrl }: Inputs): boolean {
  return platformSuite || (apiKey ?? baseUrl) !== undefined;
}

function parse(keys: string[]): Inputs {
  const values = keys.map((key) => [key, getInput(kebabCase(key)) || undefined] as const);
  return parseOptions(inputsSchema, Object.fromEntries(values), (name) => `The input "${name}"`);
}
