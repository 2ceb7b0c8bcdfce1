import type { ScorerOf } from '../schema/harness.js';
import { parseJson } from '../schema/json.js';
import { compileSchema } from './json-schema.js';

// Like every scorer, these return why the trial fails, or nothing if it passes.

export function scoreText(
  scorer: ScorerOf<'contains' | 'not_contains' | 'equals' | 'regex' | 'not_regex'>,
  replies: string[],
): string | undefined {
  const anyReply = scorer.in === 'all_replies';
  const texts = (anyReply ? replies : replies.slice(-1)).map((reply) => reply.normalize());
  // A YAML block ends in a line break, which no author means.
  const value = scorer.value.normalize().replace(/(?<=\S)\n$/, '');
  const fold = (text: string) => (scorer.ignore_case ? text.toLowerCase() : text);
  const quoted = JSON.stringify(value);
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
    case 'regex':
    case 'not_regex': {
      const pattern = new RegExp(value, scorer.ignore_case ? 'i' : '');
      const matches = texts.some((text) => pattern.test(text));
      if (scorer.type === 'not_regex')
        return matches ? `${anyReply ? 'a' : 'the'} reply matches ${String(pattern)}` : undefined;
      if (matches) return undefined;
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
  // JSON Schema would pass a list or a text, to which these keywords do not apply.
  const implied = 'properties' in schema || 'required' in schema ? { type: 'object' } : {};
  const problem = compileSchema({ ...implied, ...schema })(value);
  return problem && `the reply does not fit the schema: ${problem}`;
}
