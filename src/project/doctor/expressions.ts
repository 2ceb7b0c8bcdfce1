// Evaluates a workflow's expressions with GitHub's own library, for made-up runs.
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { truthy } from '@actions/expressions/result';
import { orNothing } from '../../text/or-nothing.js';

/** The `github` context of one run. */
export type Run = Record<string, unknown>;

/** These contexts only have values on GitHub, so here they are empty. */
const OTHER_CONTEXTS = ['inputs', 'matrix', 'needs', 'strategy', 'vars'];

/** Status functions, with the values they have while nothing has failed. */
const STATUS_FUNCTIONS = Object.entries({
  always: true,
  success: true,
  failure: false,
  cancelled: false,
}).map(([name, value]) => ({
  name,
  minArgs: 0,
  maxArgs: 0,
  call: () => new data.BooleanData(value),
}));

const EXPRESSION = /\$\{\{((?:'[^']*'|[^'])*?)\}\}/g;

/** Replaces each `${{ }}` with its value. Undefined if any cannot be evaluated. */
export function interpolate(text: string, run: Run): string | undefined {
  return orNothing(() =>
    text.replace(EXPRESSION, (_, source: string) => evaluate(source, run).coerceString()),
  );
}

/** Evaluates a condition, with or without `${{ }}`. Undefined if it cannot be evaluated. */
export function evaluateCondition(condition: unknown, run: Run): boolean | undefined {
  if (typeof condition !== 'string') return Boolean(condition);
  return orNothing(() => truthy(evaluate(condition.replace(EXPRESSION, '$1'), run)));
}

function evaluate(source: string, run: Run): data.ExpressionData {
  const contexts = { github: run, ...Object.fromEntries(OTHER_CONTEXTS.map((name) => [name, {}])) };
  const { tokens } = new Lexer(source).lex();
  return new Evaluator(
    new Parser(tokens, Object.keys(contexts), STATUS_FUNCTIONS).parse(),
    JSON.parse(JSON.stringify(contexts), data.reviver) as data.Dictionary,
    new Map(STATUS_FUNCTIONS.map((each) => [each.name, each])),
  ).evaluate();
}
