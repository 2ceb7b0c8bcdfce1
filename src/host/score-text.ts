import type { ScorerOf } from '../schema/harness.js';
import { parseJson } from '../schema/json.js';
import { compileSchema } from './json-schema.js';

// Like every scorer, these return why the trial fails, or nothing if it passes.

export function scoreText(
  scorer: ScorerOf<'contains' | 'not_contains' | 'equals' | 'regex'>,
  replies: string[],
): string | undefined {
  const anyReply = scorer.in === 'all_replies';
  const texts = (anyReply ? replies : replies.slice(-1)).map((reply) => reply.normalize());
  const value = scorer.value.normalize();
  const fold = (text: string) => (scorer.ignore_case ? text.toLowerCase() : text);
  const quoted = JSON.stringify(scorer.value);
  // Models and word processors choose these for themselves, and nobody sees the difference.
  const plain = (text: string) =>
    fold(text)
      .replace(/[\u00a0\u202f]/g, ' ')
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"');
  const contained = () => texts.some((text) => plain(text).includes(plain(value)));

  switch (scorer.type) {
    case 'contains':
      if (contained()) return undefined;
      return anyReply ? `no reply contains ${quoted}` : `the reply does not contain ${quoted}`;
    case 'not_contains':
      return contained() ? `${anyReply ? 'a' : 'the'} reply contains ${quoted}` : undefined;
    case 'equals':
      if (texts.some((text) => fold(text.trim()) === fold(value.trim()))) return undefined;
      return anyReply ? `no reply is ${quoted}` : `the reply is not ${quoted}`;
    case 'regex': {
      const pattern = new RegExp(value, scorer.ignore_case ? 'i' : '');
      if (texts.some((text) => pattern.test(text))) return undefined;
      return anyReply
        ? `no reply matches ${String(pattern)}`
        : `the reply does not match ${String(pattern)}`;
    }
  }
}

export function scoreJson(
  { schema }: ScorerOf<'json_schema'>,
  replies: string[],
): string | undefined {
  const value = parseJson(replies.at(-1) ?? '');
  if (value === undefined) return 'the reply is not JSON';
  const problem = compileSchema(schema)(value);
  return problem && `the reply does not fit the schema: ${problem}`;
}
