// Finds the imports, file reads and commands in a JS or TS file from its tokens. No code is run.
import jsTokens from 'js-tokens';
import { orNothing } from '../../text/or-nothing.js';

/** A placeholder for a part of a string that is computed at run time. */
export const COMPUTED = '\0';

export interface Mentions {
  /** The module specifiers that the file imports. */
  imports: string[];
  /** For each call that reads a file or builds a path, the strings in its arguments. */
  reads: string[][];
  /** The same for each call that starts a process or a thread. */
  runs: string[][];
  /** Every other string literal, except those that are only used in a comparison. */
  strings: string[];
}

interface Token {
  /** The source text of a token that is not a string. A string has `text` instead. */
  code?: string;
  text?: string;
}

const READER =
  /^(readFile|readdir|opendir|open|createReadStream|readJson|readJSON|glob|copyFile|cp)(Sync)?$|^URL$/;
const RUNNER = /^(exec|spawn|fork|shell|Worker$|Piscina$|Tinypool$|PythonShell$|\$$)/;
const COMPARISON = /^([!=]==?|case|includes|startsWith|endsWith|has)$/;
/** The most tokens read for one call or constant, in case brackets nest deeply or never close. */
const MOST_TOKENS = 300;
const LONGEST_STRING = 2000;

export function scanCode(source: string, isJsx: boolean): Mentions {
  const tokens = tokensOf(source, isJsx);
  const codeAt = (index: number) => tokens[index]?.code ?? '';
  const constants = new Map<string, string[]>();
  const renamed = new Map<string, string>();
  const mentions: Mentions = { imports: [], reads: [], runs: [], strings: [] };
  const stringsFrom = (start: number, ends: RegExp) => stringsIn(tokens, start, ends, constants);

  for (const [index, { code = '' }] of tokens.entries()) {
    if (codeAt(index + 1) === 'as') renamed.set(codeAt(index + 2), code);
    if (!/^(const|let|var)$/.test(code)) continue;
    // The `=` comes two tokens later if there is a type annotation.
    const equals = [2, 4].find((ahead) => codeAt(index + ahead) === '=');
    if (equals === undefined) continue;
    const [name, value] = [codeAt(index + 1), index + equals + 1];
    if (codeAt(value) === 'promisify') renamed.set(name, codeAt(value + 2));
    else if (codeAt(value) === 'createRequire') renamed.set(name, 'require');
    else
      constants.set(name, stringsFrom(value, /^([;,]|=>|const|let|var|export|function|return)$/));
  }

  let isTypeOnly = false;
  for (const [index, { code = '', text }] of tokens.entries()) {
    const before = codeAt(index - 1);
    if (code === 'import' || code === 'export')
      isTypeOnly = codeAt(index + 1) === 'type' && codeAt(index + 2) !== 'from';
    if (text !== undefined) {
      const plain = filledIn(text, constants);
      const around = [before === '(' ? codeAt(index - 2) : before, codeAt(index + 1)];
      if (before === 'from' || before === 'import') {
        // Type imports are erased, so a scorer that imports the agent's types does not depend on
        // it.
        if (!isTypeOnly) mentions.imports.push(text);
      } else if (before === '$') mentions.runs.push([plain]);
      else if (!around.some((each) => COMPARISON.test(each))) mentions.strings.push(plain);
    }
    if (codeAt(index + 1) !== '(') continue;
    const owner = before === '.' ? codeAt(index - 2) : undefined;
    const kind = kindOfCall(renamed.get(code) ?? code, owner);
    if (kind === undefined) continue;
    const strings = stringsFrom(index + 2, /^\)$/);
    if (kind === 'imports') mentions.imports.push(...strings, strings.join('/'));
    else if (kind === 'chained')
      mentions.imports.push(...strings.filter((each) => /^\.\.?\//.test(each)));
    else mentions[kind].push(strings);
  }
  return mentions;
}

/** `chained` is a call of another call's result, as in `createRequire(url)(name)`. */
function kindOfCall(name: string, owner: string | undefined) {
  if (/^(import|require)$/.test(name)) return 'imports';
  if (name === 'resolve' && /^(require|meta)$/.test(owner ?? '')) return 'imports';
  if (/^(join|resolve)$/.test(name))
    return /^(path|posix)$/.test(owner ?? 'path') ? 'reads' : undefined;
  if (READER.test(name)) return 'reads';
  if (RUNNER.test(name)) return 'runs';
  return name === ')' ? 'chained' : undefined;
}

/** The strings in one expression, with constants expanded and `+` concatenations joined. */
function stringsIn(
  tokens: Token[],
  start: number,
  ends: RegExp,
  constants: Map<string, string[]>,
): string[] {
  const strings: string[] = [];
  let depth = 0;
  let lastString = -1;
  for (let index = start; index < Math.min(tokens.length, start + MOST_TOKENS); index++) {
    const { code = '', text } = tokens[index] as Token;
    if (depth === 0 && ends.test(code)) break;
    depth += Number(/^[([{]$/.test(code)) - Number(/^[)\]}]$/.test(code));
    if (depth < 0) break;
    const before = tokens[index - 1]?.code;
    const constant = before === '.' ? undefined : constants.get(code);
    const values = text === undefined ? (constant ?? []) : [filledIn(text, constants)];
    const value = values.join('/') || COMPUTED;
    if (before !== '+') strings.push(...values);
    else strings.push(`${lastString === index - 2 ? String(strings.pop()) : COMPUTED}${value}`);
    if (before === '+' || values.length > 0) lastString = index;
  }
  return strings.slice(0, MOST_TOKENS).map((each) => each.slice(0, LONGEST_STRING));
}

/**
 * Fills in a template's placeholders: with the value of a known constant, or else with `COMPUTED`.
 */
function filledIn(text: string, constants: Map<string, string[]>): string {
  return text.replace(
    /\0\{([\w$]*)\}/g,
    (_, name: string) => constants.get(name)?.join('/').slice(0, LONGEST_STRING) || COMPUTED,
  );
}

/**
 * Tokenises, skipping comments and spaces. A template becomes one string token, followed by the
 * tokens of its expressions.
 */
function tokensOf(source: string, jsx: boolean): Token[] {
  const tokens: Token[] = [];
  const templates: { token: Token; start: number }[] = [];
  // A string of many megabytes overflows the lexer's stack. Keep the tokens read before it.
  orNothing(() => {
    for (const { type, value } of jsx ? jsTokens(source, { jsx }) : jsTokens(source)) {
      if (type === 'StringLiteral' || type === 'NoSubstitutionTemplate')
        tokens.push({ text: value.slice(1, -1) });
      else if (type === 'TemplateHead') {
        const token = { text: value.slice(1, -2) };
        templates.push({ token, start: tokens.push(token) });
      } else if (type === 'TemplateMiddle' || type === 'TemplateTail') {
        const open = templates.pop();
        if (!open) continue;
        const isName =
          tokens.length === open.start + 1 && /^[\w$]+$/.test(tokens.at(-1)?.code ?? '');
        const name = isName ? tokens.pop()?.code : '';
        const rest = value.slice(1, type === 'TemplateTail' ? -1 : -2);
        open.token.text = `${open.token.text ?? ''}${COMPUTED}{${name ?? ''}}${rest}`;
        if (type === 'TemplateMiddle') templates.push({ ...open, start: tokens.length });
      } else if (/^(IdentifierName|Punctuator)$/.test(type)) tokens.push({ code: value });
    }
  });
  return tokens;
}
