// Uploads a working tree's config, files, scenarios and suites to the platform.
import { basename, isAbsolute, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Agent } from '../../platform/api/agents.js';
import { allPages, type Client } from '../../platform/client/client.js';
import { originName } from '../../git/refs.js';
import type { HarnessFiles } from '../../harness/files.js';
import { findScenarios } from '../../harness/load/find-scenarios.js';
import type { Config } from '../../harness/load/config.js';
import { findSuite, scenariosOf } from '../../harness/suites.js';
import { openProject } from '../../project/open.js';
import { type Extras, toolsOf, buildUpload } from '../../project/registration.js';
import { isAdvisory } from '../../schema/config/config.js';
import { PlatformError, PreflightError } from '../../schema/preflight.js';
import { suggest } from '../../text/nearest.js';
import { listSome } from '../../text/phrases.js';
import { printJson, printLines, printProgress } from '../print.js';
import { findRepo } from './repos.js';
import { uploadScenarios } from './upload-scenarios.js';

export interface PushFlags extends Extras {
  config?: string;
  all?: boolean;
  publish?: boolean;
}

/** A config in the working tree. */
interface LocalConfig {
  name: string;
  /** The config's path, relative to the current folder. */
  file: string;
  repo: string | undefined;
  /** The clone's own folder and its origin, as URLs, to compare with a connected clone URL. */
  repoUrls: string[];
  config: Config;
  files: HarnessFiles;
}

async function openLocalConfig(file = 'dystopic.yaml'): Promise<LocalConfig> {
  const { repository, files, config, problem } = await openProject(file);
  if (problem) throw problem;
  if (!config)
    throw new PreflightError(
      'config_not_found',
      `There is no ${file}. Write one with "odyssey init", or name it with --config.`,
    );
  const repo = await originName(repository);
  const place = files.configPath.replace(/\/?dystopic\.yaml$/, '');
  const name =
    config.recipe.name ?? [repo ?? basename(repository.root), place].filter(Boolean).join('/');
  const repoUrls = [
    repository.root,
    (await repository.lookUp(['config', 'remote.origin.url'])) ?? '',
  ].map((place) => (isAbsolute(place) ? pathToFileURL(place).href : place));
  return { name, file: relative('.', file), repo, repoUrls, config, files };
}

async function chosenConfigs(name: string | undefined, flags: PushFlags): Promise<LocalConfig[]> {
  if (flags.config !== undefined || (name === undefined && !flags.all))
    return [await openLocalConfig(flags.config)];
  const { repository, files } = await openProject('dystopic.yaml');
  const locals: LocalConfig[] = [];
  for (const path of files.tree.paths.filter((each) => /(^|\/)dystopic\.yaml$/.test(each)))
    locals.push(await openLocalConfig(join(repository.root, path)));
  const names = locals.map((each) => each.name);
  const twice = names.find((each, index) => names.indexOf(each) !== index);
  if (twice !== undefined)
    throw new PreflightError(
      'config_invalid',
      `Two configs have the agent.name "${twice}". Rename one.`,
    );
  const chosen = locals.filter((each) => name === undefined || each.name === name);
  if (chosen.length > 0) return chosen;
  throw new PreflightError(
    'config_not_found',
    name === undefined
      ? 'The repository has no dystopic.yaml.'
      : `No config has the agent "${name}". ${suggest(name, names)}`,
  );
}

/**
 * Finds the platform's agent for a local config: by name, or else the connected repository's agent
 * that has the same config path or is still a placeholder.
 */
async function findPlatformAgent(
  client: Client,
  { name, repo, repoUrls, files }: LocalConfig,
): Promise<Agent | undefined> {
  const [named] = (await client.listAgents({ query: { name } })).items;
  if (named?.repo && repo !== undefined && named.repo.toLowerCase() !== repo.toLowerCase())
    throw new PlatformError(
      409,
      `The agent "${name}" belongs to ${named.repo}, and this is ${repo}. Set a different agent.name in this config.`,
    );
  if (named?.repo && repo === undefined) {
    const url = (await findRepo(client, named.repo))?.clone_url;
    if (url === undefined || !repoUrls.includes(url))
      throw new PlatformError(
        409,
        `The agent "${name}" belongs to ${named.repo}, which is not this repository's origin. Push from a clone of it, or set a different agent.name in this config.`,
      );
  }
  for (const id of named ? [named.id] : ((await findRepo(client, repo))?.agent_ids ?? [])) {
    const agent = await client.getAgent({ agent_id: id });
    if (agent.mode === null || agent.config_path === files.configPath) return agent;
    if (named)
      throw new PlatformError(
        409,
        `The agent "${name}" was pushed from ${agent.config_path}. Set a different agent.name in this config.`,
      );
  }
  return undefined;
}

async function pushedAgent(client: Client, local: LocalConfig): Promise<Agent> {
  const agent = await findPlatformAgent(client, local);
  if (agent) return agent;
  throw new PlatformError(404, `The platform has no agent "${local.name}". Run "odyssey push".`);
}

export async function push(
  client: Client,
  name: string | undefined,
  flags: PushFlags,
): Promise<void> {
  for (const local of await chosenConfigs(name, flags)) {
    const earlier = await findPlatformAgent(client, local);
    const body = {
      name: local.name,
      description: earlier?.description,
      ...(await buildUpload(local.config, local.files, flags, earlier)),
    };
    let agent = await (earlier
      ? client.updateAgent({ agent_id: earlier.id, body })
      : client.createAgent({ body }));
    printProgress(`Pushed "${agent.name}" as agent ${agent.id}, version ${agent.version}.`);
    const sent = Object.keys(body.files);
    if (sent.length > 0) printProgress(`Its files: ${listSome(sent)}.`);
    await pushSuites(client, agent.id, local);
    if (flags.publish) agent = await client.publishAgent({ agent_id: agent.id });
    for (const step of await stepsLeft(client, agent, local)) printProgress(`Next: ${step}`);
    printLines(String(agent.id));
  }
}

/** A scenario that was written on the platform stays in its suites, after the config's. */
async function pushSuites(
  client: Client,
  agent_id: number,
  { config, files }: LocalConfig,
): Promise<void> {
  const { entries, notes } = await findScenarios(config.entry.at('scenarios'), files);
  for (const note of notes) printProgress(note);
  if (entries.length === 0) return;
  const { harness } = config;
  const ids = await uploadScenarios(client, agent_id, entries);
  const idOf = new Map(harness.scenarios.map(({ name }, index) => [name, ids[index] as number]));

  const existing = await allPages((query) => client.listSuites({ agent_id, query }));
  for (const name of new Set(['default', ...Object.keys(harness.suites)])) {
    const { repeats } = findSuite(harness, name) ?? {};
    const { id: suite_id } =
      existing.find((suite) => suite.name === name) ??
      (await client.createSuite({ agent_id, body: { name } }));
    if (repeats !== undefined)
      await client.updateSuite({ agent_id, suite_id, body: { config: { repeats } } });
    const kept = (
      await allPages((query) => client.listSuiteScenarios({ agent_id, suite_id, query }))
    ).filter((each) => !idOf.has(each.name));
    const own = scenariosOf(harness, name).map((scenario) => idOf.get(scenario.name) as number);
    await client.bindScenarios({
      agent_id,
      suite_id,
      body: { scenario_ids: [...own, ...kept.map(({ id }) => id)] },
    });
    if (kept.length > 0)
      printProgress(
        `Suite ${suite_id}, "${name}", also keeps these scenarios, which are only on the platform: ${listSome(kept.map((each) => each.name))}.`,
      );
  }
}

async function stepsLeft(
  client: Client,
  agent: Agent,
  { repo = '<owner/name>', config, file }: LocalConfig,
): Promise<string[]> {
  const stored = (await allPages((query) => client.listCredentials({ query }))).map(
    ({ name }) => name,
  );
  const gateCommand = isAdvisory(config.harness.gate)
    ? `set ${agent.id} --block-on-regression`
    : `import ${agent.id} ${file}`;
  return [
    ...(agent.status === 'draft' ? [`odyssey publish --id ${agent.id}`] : []),
    ...Object.values(agent.credential_refs).flatMap((name) =>
      stored.includes(name) ? [] : `dystopic credentials set ${name}`,
    ),
    ...(agent.gate_config ? [] : [`dystopic agents gate ${gateCommand}`]),
    ...(agent.repo
      ? []
      : [`dystopic repo connect ${repo} --agent-id ${agent.id} --clone-url <url>`]),
  ];
}

export async function publish(
  client: Client,
  name: string | undefined,
  flags: PushFlags & { id?: number },
): Promise<void> {
  const id =
    flags.id ??
    (await pushedAgent(client, (await chosenConfigs(name, flags))[0] as LocalConfig)).id;
  printProgress(`Published "${(await client.publishAgent({ agent_id: id })).name}".`);
}

export async function sync(client: Client, flags: PushFlags & { agentId?: number }): Promise<void> {
  const local = await openLocalConfig(flags.config);
  const agent = await (flags.agentId
    ? client.getAgent({ agent_id: flags.agentId })
    : pushedAgent(client, local));
  const { name, description, config_path, config, files, credential_refs } = agent;
  const upload = await toolsOf(local.config, local.files, flags);
  const body = {
    name,
    description,
    config_path,
    credential_refs,
    config: { ...config, tools: upload.tools },
    files: { ...files, ...upload.files },
  };
  printProgress(
    `Synced the tools of "${name}", now version ${(await client.updateAgent({ agent_id: agent.id, body })).version}.`,
  );
}

export async function dumpAgent(flags: PushFlags): Promise<void> {
  const { name, config, files } = await openLocalConfig(flags.config);
  printJson({ name, ...(await buildUpload(config, files, flags)) });
}
