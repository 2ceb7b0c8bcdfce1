// Decides which environment variables repo code gets.
import type { Recipe } from '../schema/config/config.js';
import { byText } from '../text/order.js';

export type Environment = Record<string, string>;

type Variables = Pick<Recipe, 'env' | 'required_env' | 'pass_env'>;

/**
 * Never given to repo code: the runner's credentials and ours, the runner's command files, and the
 * variables that point git at the user's clone.
 */
const WITHHELD =
  /^(INPUT_.*|STATE_.*|ACTIONS_.*|GITHUB_(TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY|ARTIFACTS|EVENT_PATH)|GH_(ENTERPRISE_)?TOKEN|DYSTOPIC_(API_KEY|CACHE_DIR)|GIT_(DIR|WORK_TREE|INDEX_FILE))$/i;

const SYSTEM = matcher([
  ...[
    'PATH',
    'HOME',
    'USER',
    'LOGNAME',
    'SHELL',
    'LANG',
    'LANGUAGE',
    'LC_*',
    'TZ',
    'LD_LIBRARY_PATH',
  ],
  ...['TMPDIR', 'TMP', 'TEMP', 'RUNNER_TRACKING_ID'],
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'],
  ...[
    'SSL_CERT_FILE',
    'SSL_CERT_DIR',
    'NODE_EXTRA_CA_CERTS',
    'REQUESTS_CA_BUNDLE',
    'CURL_CA_BUNDLE',
  ],
  ...['SYSTEMROOT', 'WINDIR', 'COMSPEC', 'PATHEXT', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA'],
]);

export const isProviderVariable = matcher([
  ...['OPENAI_*', 'AZURE_OPENAI_*', 'ANTHROPIC_*', 'GOOGLE_GENERATIVE_AI_API_KEY', 'CO_API_KEY'],
  ...[
    'GEMINI',
    'GOOGLE',
    'MISTRAL',
    'GROQ',
    'COHERE',
    'XAI',
    'DEEPSEEK',
    'OPENROUTER',
    'TOGETHER',
    'FIREWORKS',
    'AI_GATEWAY',
  ].map((provider) => `${provider}_API_KEY`),
]);

const SECRET_NAME =
  /SECRET|PASSW|PASSPHRASE|CREDENTIAL|WEBHOOK|TOKEN(?!S|IZER)|KEY($|_)|_PWD$|(^|_)(PASS|AUTH|PAT|DSN)($|_)/i;
const SHORTEST_TOKEN = 8;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;

/** The most that repo code may ever see. Any variable that contains `token` is dropped too. */
export function withoutCredentials(env: NodeJS.ProcessEnv, token = ''): Environment {
  // A dummy token such as "x" is part of almost any value.
  const holdsToken = (value: string) => token.length >= SHORTEST_TOKEN && value.includes(token);
  return Object.fromEntries(
    Object.entries(env).filter(
      (pair): pair is [string, string] =>
        pair[1] !== undefined && !WITHHELD.test(pair[0]) && !holdsToken(pair[1]),
    ),
  );
}

/** What repo code may see of the shell that started the CLI. */
export function cliEnvironment(): Environment {
  return withoutCredentials(process.env, process.env.GITHUB_TOKEN);
}

/**
 * An agent gets only the variables that it needs, so that a test cannot reach production by
 * accident. `own` holds those that its side adds, such as HOME.
 */
export function agentEnvironment(
  recipe: Variables,
  env: Environment,
  own: Environment,
): Environment {
  const named = namedBy(recipe);
  const allowed = Object.entries(env).filter(
    ([name]) => SYSTEM(name) || isProviderVariable(name) || named(name),
  );
  const result = { ...Object.fromEntries(allowed), ...own, ...recipe.env };
  if (!Object.keys(result).some((name) => /^(https?|all)_proxy$/i.test(name))) return result;
  // A company's proxy cannot reach our loopback.
  const direct = [result.no_proxy ?? result.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  return { ...result, NO_PROXY: direct, no_proxy: direct };
}

/** Only the variables that any program needs, such as PATH and the proxy settings. */
export function systemVariables(env: NodeJS.ProcessEnv): Environment {
  return Object.fromEntries(
    Object.entries(withoutCredentials(env)).filter(([name]) => SYSTEM(name)),
  );
}

/** Returns an error message if `env` lacks a variable that agent.required_env names. */
export function missingVariables(recipe: Recipe, env: Environment): string | undefined {
  const missing = recipe.required_env.filter((name) => !(recipe.env[name] ?? env[name]));
  if (missing.length === 0) return undefined;
  const withheld = missing.find((name) => WITHHELD.test(name));
  return withheld === undefined
    ? `agent.required_env names ${missing.join(', ')}, which is empty or unset. Export it; in a workflow, pass it under the step's "env". The job's own token is never passed on.`
    : `agent.required_env names ${withheld}, which is never passed to agents. Give the agent its own credential, under another name.`;
}

/** The variables passed to an agent that could change its behaviour, such as a model's name or key. */
export function passedVariables(
  recipe: Recipe,
  env: Environment,
): Record<'settings' | 'secrets', [string, string][]> {
  const named = namedBy(recipe);
  const passed = Object.entries(env)
    .filter(([name]) => isProviderVariable(name) || named(name))
    .sort(byText(([key]) => key));
  const isSecret = ([name, value]: [string, string]) =>
    SECRET_NAME.test(name) || URL_PASSWORD.test(value);
  return { settings: passed.filter((pair) => !isSecret(pair)), secrets: passed.filter(isSecret) };
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Tests whether agent.required_env or agent.pass_env covers a variable. */
export function namedBy(recipe: Variables): (name: string) => boolean {
  return matcher([...recipe.required_env, ...recipe.pass_env]);
}

/**
 * Matches variable names against patterns with one optional `*`. Ignores case, as Windows does and
 * as the proxy variables need.
 */
export function matcher(patterns: string[]): (name: string) => boolean {
  const ends = patterns.map((pattern) => pattern.toUpperCase().split('*'));
  return (name) => {
    const upper = name.toUpperCase();
    return ends.some(([start = '', end]) =>
      end === undefined ? upper === start : upper.startsWith(start) && upper.endsWith(end),
    );
  };
}
