import * as z from 'zod';
import { formatNumber } from '../../text/phrases.js';
import { LIMITS } from '../limits.js';
import { PreflightError } from '../preflight.js';

export function wholeNumber(most: number) {
  const error = `must be a whole number from 1 to ${formatNumber(most)}`;
  return z.coerce.number({ error }).int({ error }).min(1, { error }).max(most, { error });
}

const MOST_MINUTES = Math.floor(LIMITS.timerMs / 60_000);
const minutes = { error: `must be a number of minutes above 0 and up to ${MOST_MINUTES}` };

/** The settings that the command line and the Action share. */
export const reviewOptionsSchema = z.object({
  config: z.string().default('dystopic.yaml'),
  suite: z.string().default('default'),
  repeats: wholeNumber(1000).optional(),
  concurrency: wholeNumber(1024).optional(),
  maxTrials: wholeNumber(1e9).optional(),
  timeoutMinutes: z.coerce.number(minutes).positive(minutes).max(MOST_MINUTES, minutes).optional(),
});

/** `label` turns a kebab-case name into what the user typed, such as `--max-trials`. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  values: Record<string, unknown>,
  label: (name: string) => string,
): z.output<Schema> {
  const parsed = schema.safeParse(values);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 1).map(({ path, message }) => {
    const key = String(path[0]);
    return `${label(kebabCase(key))} ${message}, not ${JSON.stringify(values[key])}.`;
  });
  throw new PreflightError('usage', problems.join(''));
}

export function kebabCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
