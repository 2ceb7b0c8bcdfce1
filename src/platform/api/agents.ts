import * as z from 'zod';
import { configSchema, gateSchema } from '../../schema/config/config.js';
import { worldSchema } from '../../schema/config/fields.js';
import {
  ADMINS,
  EDITORS,
  id,
  label,
  pageOf,
  paging,
  prose,
  READERS,
  type Routes,
  time,
} from './route.js';

const repoPath = label.refine(
  (path) => !path.includes('\\') && path.split('/').every((part) => !/^\.{0,2}$/.test(part)),
  'must be a path from the root of the repository, such as agents/tools.mjs',
);

const storedFile = z.strictObject({
  sha256: z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits'),
});

/** A `dystopic.yaml` without its scenarios, suites and gate, which are stored separately. */
const platformConfig = configSchema
  .omit({ scenarios: true, suites: true, gate: true })
  .partial({ agent: true });

/** The versioned part of an agent: its config, uploaded files and credential references. */
export const definitionSchema = z.object({
  config_path: repoPath
    .default('dystopic.yaml')
    .describe(
      "Paths and commands in the config are relative to this file's folder. The file need not exist.",
    ),
  config: platformConfig.prefault({}),
  files: z
    .record(repoPath, storedFile)
    .default({})
    .describe('The files that the config names, and those that its handlers and scorers import.'),
  credential_refs: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable'), label)
    .default({})
    .describe('Maps each environment variable to the name of a stored credential.'),
});
export type Definition = z.infer<typeof definitionSchema>;

export const registrationSchema = z.strictObject({
  name: label,
  description: prose.default(''),
  ...definitionSchema.shape,
  files: z
    .record(
      repoPath,
      z.union([z.strictObject({ base64: z.base64() }), storedFile], {
        error: 'must be {"base64": …}, or {"sha256": …} for content that is already stored',
      }),
    )
    .default({}),
});
export type Registration = z.input<typeof registrationSchema>;

/** Has no `accept_by`: on the platform, a pull request cannot change the test setup. */
export const platformGateSchema = gateSchema.omit({ accept_by: true });
export type PlatformGate = z.infer<typeof platformGateSchema>;

const gateReply = z.object({ gate_config: platformGateSchema.nullable() });

const agentSummary = gateReply.extend({
  id,
  name: z.string(),
  description: z.string(),
  status: z.enum(['draft', 'published']),
  mode: z
    .enum(['code', 'command'])
    .nullable()
    .describe('Null until config.agent says how the agent starts.'),
  version: z.int(),
  repo: z.string().nullable(),
  ci_suite_id: id.nullable(),
});
export type AgentSummary = z.infer<typeof agentSummary>;

const agent = agentSummary.extend(definitionSchema.shape);
export type Agent = z.infer<typeof agent>;

const version = z.object({ version: z.int(), created_at: time, created_by: z.string() });

const worldBody = z.strictObject({ name: label, entities: worldSchema });
const worldSummary = z.object({ id, name: z.string() });
const world = worldSummary.extend({ entities: worldSchema });

const AGENT = '/api/agents/{agent_id}';

export const agentRoutes = {
  listAgents: {
    method: 'GET',
    path: '/api/agents',
    roles: READERS,
    summary: 'List agents',
    query: paging.extend({ search: label.optional(), name: label.optional() }),
    reply: pageOf(agentSummary),
  },
  createAgent: {
    method: 'POST',
    path: '/api/agents',
    roles: EDITORS,
    summary: 'Register an agent, as a draft',
    body: registrationSchema,
    reply: agent,
  },
  getAgent: { method: 'GET', path: AGENT, roles: READERS, summary: 'Get an agent', reply: agent },
  updateAgent: {
    method: 'PUT',
    path: AGENT,
    roles: EDITORS,
    summary: 'Replace an agent. A changed definition creates a new version',
    body: registrationSchema,
    reply: agent,
  },
  publishAgent: {
    method: 'POST',
    path: `${AGENT}/publish`,
    roles: EDITORS,
    summary: 'Publish an agent, so that reviews can run it',
    reply: agent,
  },
  listVersions: {
    method: 'GET',
    path: `${AGENT}/versions`,
    roles: READERS,
    summary: "List an agent's versions, newest first",
    query: paging,
    reply: pageOf(version),
  },
  getVersion: {
    method: 'GET',
    path: `${AGENT}/versions/{version}`,
    roles: READERS,
    summary: 'Get a version',
    reply: version.extend(definitionSchema.shape),
  },
  getGate: {
    method: 'GET',
    path: `${AGENT}/gate`,
    roles: READERS,
    summary: "Get an agent's gate",
    reply: gateReply,
  },
  setGate: {
    method: 'PUT',
    path: `${AGENT}/gate`,
    roles: ADMINS,
    summary: "Replace an agent's gate",
    body: platformGateSchema,
    reply: gateReply,
  },
  clearGate: {
    method: 'DELETE',
    path: `${AGENT}/gate`,
    roles: ADMINS,
    summary: "Remove an agent's gate, so that reviews report but never block",
  },
  setCiSuite: {
    method: 'PUT',
    path: `${AGENT}/ci-suite`,
    roles: EDITORS,
    summary: 'Choose the suite that every review runs',
    body: z.strictObject({ ci_suite_id: id }),
    reply: z.object({ ci_suite_id: id }),
  },
  clearCiSuite: {
    method: 'DELETE',
    path: `${AGENT}/ci-suite`,
    roles: EDITORS,
    summary: 'Clear the CI suite, so that each review names its own suite',
  },
  listWorlds: {
    method: 'GET',
    path: `${AGENT}/worlds`,
    roles: READERS,
    summary: "List an agent's worlds",
    query: paging,
    reply: pageOf(worldSummary),
  },
  createWorld: {
    method: 'POST',
    path: `${AGENT}/worlds`,
    roles: EDITORS,
    summary: 'Add a world',
    body: worldBody,
    reply: world,
  },
  getWorld: {
    method: 'GET',
    path: `${AGENT}/worlds/{world_id}`,
    roles: READERS,
    summary: 'Get a world',
    reply: world,
  },
  updateWorld: {
    method: 'PUT',
    path: `${AGENT}/worlds/{world_id}`,
    roles: EDITORS,
    summary: 'Replace a world',
    body: worldBody,
    reply: world,
  },
  deleteWorld: {
    method: 'DELETE',
    path: `${AGENT}/worlds/{world_id}`,
    roles: EDITORS,
    summary: 'Delete a world that nothing uses',
  },
} as const satisfies Routes;
