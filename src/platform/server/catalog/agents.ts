import { posix } from 'node:path';
import { sql } from 'kysely';
import type * as z from 'zod';
import type { Agent, agentRoutes, Definition, registrationSchema } from '../../api/agents.js';
import { foldersAbove } from '../../../harness/folders.js';
import { readFiles, storeFile } from '../../db/files.js';
import type { Db } from '../../db/tables.js';
import {
  type Audit,
  type Caller,
  type Context,
  FieldRefusal,
  found,
  type Handlers,
  Refusal,
} from '../call.js';
import { agentOf, type AgentRow, definitionOf, partOf } from '../lookups.js';
import { paged } from '../paged.js';
import { validate } from './validate.js';

type Registration = z.output<typeof registrationSchema>;

const VERSION = ['version', 'created_at', 'created_by'] as const;

function summaries(db: Db, { orgId }: Caller) {
  return db
    .selectFrom('agents')
    .leftJoin('repos', 'repos.id', 'repo_id')
    .select(['agents.id', 'agents.name', 'description', 'status', 'mode', 'version', 'ci_suite_id'])
    .select(['repos.name as repo', 'gate as gate_config'])
    .where('agents.org_id', '=', orgId);
}

async function show(db: Db, caller: Caller, id: number): Promise<Agent> {
  const definition = await definitionOf(db, await agentOf(db, caller, id));
  return {
    ...(await summaries(db, caller).where('agents.id', '=', id).executeTakeFirstOrThrow()),
    ...definition,
  };
}

/** Creates an agent, or replaces the registration of the `earlier` agent. */
export async function register(
  tx: Db,
  audit: Audit,
  caller: Caller,
  { name, description, files, ...rest }: Registration,
  earlier?: AgentRow,
): Promise<Agent> {
  const { orgId } = caller;
  const holder = await summaries(tx, caller).where('agents.name', '=', name).executeTakeFirst();
  if (holder && holder.id !== earlier?.id)
    throw new FieldRefusal(
      409,
      'name',
      `name "${name}" is taken by agent ${holder.id}. Choose another, or update that one.`,
    );
  const definition: Definition = { ...rest, files: await storeFiles(tx, orgId, files) };
  await validate(tx, orgId, definition);

  const before = earlier && (await show(tx, caller, earlier.id));
  const had = Object.values(before?.credential_refs ?? {});
  const added = Object.values(definition.credential_refs).find((each) => !had.includes(each));
  // Anyone who can edit the agent's settings can make it print its credentials.
  if (added !== undefined && caller.role !== 'admin')
    throw new FieldRefusal(
      403,
      'credential_refs',
      `credential_refs adds "${added}", and only an admin can give an agent a credential. Ask an admin to push this change.`,
    );
  if (
    earlier?.mode &&
    earlier.repo_id !== null &&
    earlier.config_path !== definition.config_path &&
    caller.role !== 'admin'
  )
    throw new FieldRefusal(
      403,
      'config_path',
      "config_path decides which of a repository's gates applies, so only an admin can change it.",
    );
  const isNew =
    !earlier || JSON.stringify(await definitionOf(tx, earlier)) !== JSON.stringify(definition);
  const { agent: recipe } = definition.config;
  const values = {
    name,
    description,
    mode: recipe ? (recipe.run_command === undefined ? 'code' : 'command') : null,
    config_path: definition.config_path,
    version: (earlier?.version ?? 0) + Number(isNew),
  } as const;
  const { id } = await (
    earlier
      ? tx.updateTable('agents').set(values).where('id', '=', earlier.id).returning('id')
      : tx
          .insertInto('agents')
          .values({ ...values, org_id: orgId })
          .returning('id')
  ).executeTakeFirstOrThrow();
  if (isNew)
    await tx
      .insertInto('agent_versions')
      .values({
        agent_id: id,
        version: values.version,
        definition: JSON.stringify(definition),
        created_by: caller.actor,
      })
      .execute();
  const after = await show(tx, caller, id);
  await audit(earlier ? 'update' : 'create', `agent ${id}`, before, after);
  return after;
}

async function storeFiles(
  tx: Db,
  orgId: number,
  files: Registration['files'],
): Promise<Definition['files']> {
  const stored = new Map<string, { sha256: string }>();
  for (const path of Object.keys(files).sort()) {
    const clash = foldersAbove(posix.dirname(path)).find((folder) => Object.hasOwn(files, folder));
    if (clash !== undefined)
      throw new Refusal(422, `files has "${clash}" as a file and as a folder. Remove one.`);
    const file = files[path] as Registration['files'][string];
    if ('base64' in file)
      stored.set(path, { sha256: await storeFile(tx, orgId, Buffer.from(file.base64, 'base64')) });
    else if ((await readFiles(tx, orgId, { file })).size > 0) stored.set(path, file);
    else
      throw new Refusal(
        422,
        `files["${path}"].sha256 matches no stored file. Send the content as base64.`,
      );
  }
  return Object.fromEntries(stored);
}

/** Sets an agent setting that is not versioned. */
function set<Column extends 'gate' | 'status' | 'ci_suite_id'>(
  { change, caller, ids }: Context & { ids: { agent_id: number } },
  column: Column,
  valueFor: (tx: Db, agent: AgentRow) => AgentRow[Column] | Promise<AgentRow[Column]>,
): Promise<AgentRow[Column]> {
  return change(async (tx, audit) => {
    const agent = await agentOf(tx, caller, ids.agent_id);
    const value = await valueFor(tx, agent);
    const written = typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
    await tx
      .updateTable('agents')
      .set({ [column]: written })
      .where('id', '=', agent.id)
      .execute();
    await audit(`set ${column}`, `agent ${agent.id}`, agent[column], value);
    return value;
  });
}

export const agentHandlers = {
  listAgents({ db, caller, query }) {
    const { search = '', name } = query;
    const matching = summaries(db, caller).where(
      sql`strpos(lower(agents.name), lower(${search}))`,
      '>',
      0,
    );
    return paged(
      (name === undefined ? matching : matching.where('agents.name', '=', name)).orderBy(
        'agents.id',
      ),
      query,
    );
  },

  createAgent: ({ change, caller, body }) =>
    change((tx, audit) => register(tx, audit, caller, body)),

  getAgent: ({ db, caller, ids }) => show(db, caller, ids.agent_id),

  updateAgent: ({ change, caller, ids, body }) =>
    change(async (tx, audit) =>
      register(tx, audit, caller, body, await agentOf(tx, caller, ids.agent_id)),
    ),

  async publishAgent(call) {
    await set(call, 'status', (_, { mode }) => {
      if (mode !== null) return 'published';
      throw new Refusal(
        422,
        'The agent has no entrypoint or command under config.agent yet. Run "odyssey push".',
      );
    });
    return show(call.db, call.caller, call.ids.agent_id);
  },

  async listVersions({ db, caller, ids, query }) {
    const { id } = await agentOf(db, caller, ids.agent_id);
    return paged(
      db
        .selectFrom('agent_versions')
        .select(VERSION)
        .where('agent_id', '=', id)
        .orderBy('version', 'desc'),
      query,
    );
  },

  async getVersion({ db, caller, ids }) {
    const { id } = await agentOf(db, caller, ids.agent_id);
    const row = await db
      .selectFrom('agent_versions')
      .select([...VERSION, 'definition'])
      .where('agent_id', '=', id)
      .where('version', '=', ids.version)
      .executeTakeFirst();
    const { definition, ...about } = found(row, 'version', ids.version);
    return { ...about, ...definition };
  },

  getGate: async ({ db, caller, ids }) => ({
    gate_config: (await agentOf(db, caller, ids.agent_id)).gate,
  }),

  setGate: async (call) => ({ gate_config: await set(call, 'gate', () => call.body) }),

  clearGate: (call) => set(call, 'gate', () => null),

  async setCiSuite(call) {
    const { ci_suite_id: id } = call.body;
    await set(
      call,
      'ci_suite_id',
      async (tx, agent) => (await partOf(tx, agent, 'suites', id, 'ci_suite_id')).id,
    );
    return call.body;
  },

  clearCiSuite: (call) => set(call, 'ci_suite_id', () => null),
} satisfies Partial<Handlers<typeof agentRoutes>>;
