import * as z from 'zod';
import {
  ADMINS,
  email,
  id,
  label,
  MAX_ID,
  pageOf,
  paging,
  READERS,
  repoName,
  ROLES,
  type Routes,
  time,
} from './route.js';

const role = z.enum(ROLES);

const key = z.object({
  id,
  name: z.string(),
  role,
  email: z.string().nullable(),
  hint: z.string().describe('The last characters of the key.'),
  created_at: time,
  revoked_at: time.nullable(),
});

const credential = z.object({ id, name: z.string(), updated_at: time });

const limit = z.int().min(0).max(MAX_ID).nullable();
const quotaShape = {
  active_reviews: limit.describe("Unfinished reviews at once. The server's own limit also holds."),
  daily_trials: limit.describe(
    'Trials per UTC day. Once this many have run, no new review starts.',
  ),
};
const quota = z.object({
  ...quotaShape,
  used: z.object({ active_reviews: z.int(), daily_trials: z.int() }),
});

const auditEntry = z.object({
  id,
  at: time,
  actor: z.string(),
  action: z.string(),
  object: z.string(),
  before: z.unknown(),
  after: z.unknown(),
});

const repo = z.object({
  id,
  repo: z.string(),
  clone_url: z.string(),
  credential: z.string().nullable(),
  base_branches: z.array(z.string()),
  agent_ids: z.array(id),
  has_app: z.boolean().describe('The GitHub App clones it, and posts its checks.'),
});
export type ConnectedRepo = z.infer<typeof repo>;

export const organisationRoutes = {
  health: {
    method: 'GET',
    path: '/api/health',
    roles: 'anyone',
    summary: 'Whether the database answers, and a worker is running',
    reply: z.object({ version: z.string(), checks: z.record(z.string(), z.boolean()) }),
  },
  whoami: {
    method: 'GET',
    path: '/api/whoami',
    roles: ROLES,
    summary: 'Whose key this is',
    reply: z.object({
      name: z.string(),
      email: z.string().nullable(),
      role,
      org_id: id,
      org: z.string(),
    }),
  },
  listKeys: {
    method: 'GET',
    path: '/api/keys',
    roles: ADMINS,
    summary: 'List API keys',
    query: paging,
    reply: pageOf(key),
  },
  createKey: {
    method: 'POST',
    path: '/api/keys',
    roles: ADMINS,
    summary: 'Make a key. Only this reply shows it',
    body: z.strictObject({
      name: label,
      role,
      email: email.optional().describe('The owner of the key.'),
    }),
    reply: key.extend({ api_key: z.string() }),
  },
  revokeKey: {
    method: 'DELETE',
    path: '/api/keys/{key_id}',
    roles: ADMINS,
    summary: 'Revoke a key',
  },
  listCredentials: {
    method: 'GET',
    path: '/api/credentials',
    roles: READERS,
    summary: 'List the names of credentials',
    query: paging,
    reply: pageOf(credential),
  },
  setCredential: {
    method: 'PUT',
    path: '/api/credentials',
    roles: ADMINS,
    summary: 'Store or replace a credential. No route returns its value',
    body: z.strictObject({
      name: label,
      value: z
        .string()
        .min(1)
        .max(100_000)
        .refine((text) => !text.includes('\0'), 'must hold no NUL'),
    }),
    reply: credential,
  },
  deleteCredential: {
    method: 'DELETE',
    path: '/api/credentials/{credential_id}',
    roles: ADMINS,
    summary: 'Delete a credential',
  },
  getQuota: {
    method: 'GET',
    path: '/api/quota',
    roles: READERS,
    summary: "Get the organisation's quota, and its use",
    reply: quota,
  },
  setQuota: {
    method: 'PATCH',
    path: '/api/quota',
    roles: ADMINS,
    summary: 'Change the limits that are sent. Null removes a limit',
    body: z.strictObject(quotaShape).partial(),
    reply: quota,
  },
  listAudit: {
    method: 'GET',
    path: '/api/audit',
    roles: ADMINS,
    summary: 'List every change, newest first',
    query: paging,
    reply: pageOf(auditEntry),
  },
  listRepos: {
    method: 'GET',
    path: '/api/repos',
    roles: READERS,
    summary: 'List connected repositories',
    query: paging.extend({ repo: repoName.optional() }),
    reply: pageOf(repo),
  },
  connectRepo: {
    method: 'POST',
    path: '/api/repos',
    roles: ADMINS,
    summary: 'Connect a repository, or change its connection. Only the fields that are sent change',
    body: z.strictObject({
      repo: repoName,
      clone_url: label
        .nullish()
        .describe('If omitted, a new repository is connected through the GitHub App.'),
      credential: label
        .nullish()
        .describe('The name of a credential that holds a token to clone with.'),
      base_branches: z
        .array(
          z
            .string()
            .regex(
              /^(?!.*\.\.)(\w[\w./-]{0,200}\*?|\*)$/,
              'must be a branch, or the start of one and "*"',
            ),
        )
        .max(100)
        .optional()
        .describe('The branches that a review may compare with, beside the default one.'),
      agent_id: id
        .optional()
        .describe('An agent of the repository. If it has none, an empty agent is created.'),
    }),
    reply: repo,
  },
  disconnectRepo: {
    method: 'DELETE',
    path: '/api/repos/{repo_id}',
    roles: ADMINS,
    summary: 'Disconnect a repository. Its agents and reviews stay',
  },
} as const satisfies Routes;
