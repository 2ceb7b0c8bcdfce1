// What npm and Python need in order to install into a side's home, and still find the user's files.
import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { findProgram } from '../../process/path.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Environment } from '../environment.js';

const PREFIX_SETTING = /^([ \t]*prefix[ \t]*=[ \t]*)"?(.*?)"?[ \t]*$/gm;

const read = (file: string) => orNothing(() => readFileSync(file, 'utf8')) ?? '';

/**
 * Points `npm install --global` at `prefix`, and returns the variables that do so. The prefix goes
 * in npm's global config file, so that a setup's own `npm config set prefix` still wins, and
 * because nvm refuses to run with NPM_CONFIG_PREFIX set.
 */
export function redirectNpm(
  home: string,
  prefix: string,
  env: Environment,
  relocate: (path: string) => string,
): Environment {
  const write = (file: string, text: string) => {
    // Remove the file first, since it may be a link to the user's.
    rmSync(file, { force: true });
    writeFileSync(file, text, { mode: 0o600 });
    return file;
  };
  const variables: Environment = {};
  const setVariable = (setting: string, file: string) => {
    for (const name of [setting, setting.toUpperCase()]) variables[name] = file;
  };

  const userConfig = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG;
  const settings = read(userConfig ?? join(home, '.npmrc'));
  let usersPrefix = env.npm_config_prefix ?? env.NPM_CONFIG_PREFIX;
  const relocated = settings.replace(PREFIX_SETTING, (line, start: string, path: string) => {
    if (!isAbsolute(path)) return line;
    usersPrefix ??= path;
    return start + relocate(path);
  });
  if (settings) write(join(home, '.npmrc'), relocated);
  if (userConfig !== undefined) setVariable('npm_config_userconfig', join(home, '.npmrc'));

  const node = realpathSync(findProgram('node') ?? process.execPath);
  const globalConfig =
    env.npm_config_globalconfig ??
    env.NPM_CONFIG_GLOBALCONFIG ??
    join(usersPrefix ?? dirname(dirname(node)), 'etc', 'npmrc');
  const own = `${read(globalConfig).replace(PREFIX_SETTING, '')}\nprefix=${prefix}\n`;
  setVariable('npm_config_globalconfig', write(join(home, '.npmrc-global'), own));
  return variables;
}

/**
 * Adds the user's Python packages after the side's own, so that tools from an earlier
 * `pip install --user` still work.
 */
export function chainUserPackages(usersBase: string, ownBase: string): void {
  for (const version of orNothing(() => readdirSync(join(usersBase, 'lib'))) ?? []) {
    if (!version.startsWith('python')) continue;
    const packages = (base: string) => join(base, 'lib', version, 'site-packages');
    mkdirSync(packages(ownBase), { recursive: true });
    writeFileSync(
      join(packages(ownBase), 'users-packages.pth'),
      `import site; site.addsitedir(${JSON.stringify(packages(usersBase))})\n`,
    );
  }
}
