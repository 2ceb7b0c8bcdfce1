import type { ScorerOf } from '../../schema/harness.js';
import { parseJson } from '../../schema/json/json.js';
import { unfenced } from '../../text/markup.js';
import { equalsPhrase, holdsPhrase, withoutBlockEnd } from '../../text/matching.js';
import { regexMatcher } from '../../text/regex-matching.js';
import { showRegex } from '../../text/regex-syntax.js';
import { compileSchema } from '../json-schema/compile.js';

/**
 * The `type` that each keyword implies. Without it, JSON Schema would pass a value of any other
 * type.
 */
const IMPLIED_TYPES = Object.entries({
  object: ['properties', 'required', 'additionalProperties', 'patternProperties', 'minProperties'],
  array: ['items', 'prefixItems', 'contains', 'minItems', 'maxItems'],
  string: ['pattern', 'minLength', 'maxLength'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
});

// Like every scorer, these return why the trial fails, or nothing if it passes.

export function scoreText(
  scorer: ScorerOf<'contains' | 'not_contains' | 'equals' | 'regex' | 'not_regex'>,
  replies: string[],
): string | undefined {
  const anyReply = scorer.in === 'all_replies';
  const texts = anyReply ? replies : replies.slice(-1);
  const value = withoutBlockEnd(scorer.value);
  const strictness = { ignoreCase: scorer.ignore_case, exact: scorer.exact };
  const quoted = JSON.stringify(value);
  const contained = () => texts.some((text) => holdsPhrase(text, value, strictness));

  switch (scorer.type) {
    case 'contains':
      if (contained()) return undefined;
      return anyReply ? `no reply contains ${quoted}` : `the reply does not contain ${quoted}`;
    case 'not_contains':
      return contained() ? `${anyReply ? 'a' : 'the'} reply contains ${quoted}` : undefined;
    case 'equals':
      if (texts.some((text) => equalsPhrase(text, value, strictness))) return undefined;
      return anyReply ? `no reply is ${quoted}` : `the reply is not ${quoted}`;
    case 'regex':
    case 'not_regex': {
      const matches = texts.some(regexMatcher(value, strictness));
      const pattern = showRegex(value, scorer.ignore_case);
      if (scorer.type === 'not_regex')
        return matches ? `${anyReply ? 'a' : 'the'} reply matches ${pattern}` : undefined;
      if (matches) return undefined;
      return anyReply ? `no reply matches ${pattern}` : `the reply does not match ${pattern}`;
    }
  }
}

export function scoreJson(
  { schema, exact }: ScorerOf<'json_schema'>,
  replies: string[],
): string | undefined {
  const reply = replies.at(-1) ?? '';
  const value = parseJson(exact ? reply : unfenced(reply).trim());
  if (value === undefined) return 'the reply is not JSON';
  const type = IMPLIED_TYPES.find(([, keywords]) => keywords.some((key) => key in schema))?.[0];
  const problem = compileSchema({ ...(type && { type }), ...schema })(value);
  return problem && `the reply does not fit the schema: ${problem}`;
}
