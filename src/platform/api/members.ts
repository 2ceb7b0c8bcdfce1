import * as z from 'zod';
import { ADMINS, email, id, label, pageOf, paging, READERS, type Routes, time } from './route.js';

const role = z.enum(READERS);
export type MemberRole = z.infer<typeof role>;

const member = z.object({
  id,
  email: z.string(),
  role,
  has_joined: z.boolean(),
  invited_until: time.nullable(),
});
export type Member = z.infer<typeof member>;

const gitHub = z.object({
  app: z.object({ name: z.string(), install_url: z.string() }).nullable(),
  users: z
    .array(z.string())
    .describe('The organisation may connect the repositories that these GitHub users administer.'),
});

const code = z.strictObject({
  code: z.string().regex(/^[\w-]{1,200}$/, 'must be the code that GitHub gave'),
});

export const memberRoutes = {
  listMembers: {
    method: 'GET',
    path: '/api/members',
    roles: ADMINS,
    summary: 'List the people who may sign in',
    query: paging,
    reply: pageOf(member),
  },
  inviteMember: {
    method: 'POST',
    path: '/api/members',
    roles: ADMINS,
    summary: 'Create a link to join, or to reset a password. Only this reply shows the link',
    body: z.strictObject({ email, role }),
    reply: member.extend({ join_url: z.string() }),
  },
  updateMember: {
    method: 'PATCH',
    path: '/api/members/{member_id}',
    roles: ADMINS,
    summary: "Change a member's role, and revoke their keys that exceed the new role",
    body: z.strictObject({ role }),
    reply: member,
  },
  removeMember: {
    method: 'DELETE',
    path: '/api/members/{member_id}',
    roles: ADMINS,
    summary: 'Remove a member, end their sessions and revoke their keys',
  },
  beginLogin: {
    method: 'POST',
    path: '/api/auth/device',
    roles: 'anyone',
    summary: 'Request an API key, which a member then approves in the browser',
    body: z.strictObject({ name: label.describe('The name of the machine that is logging in.') }),
    reply: z.object({
      device_code: z.string(),
      user_code: z.string(),
      verification_uri_complete: z.string(),
      expires_in: z.int(),
      interval: z.int(),
    }),
  },
  finishLogin: {
    method: 'POST',
    path: '/api/auth/device/token',
    roles: 'anyone',
    summary: 'Collect the API key of an approved login. It is returned only once',
    body: z.strictObject({ device_code: label }),
    reply: z.object({ api_key: z.string().nullable().describe('Null until it is approved.') }),
  },
  getGitHub: {
    method: 'GET',
    path: '/api/github',
    roles: READERS,
    summary: "The server's GitHub App, and the organisation's GitHub users",
    reply: gitHub,
  },
  createGitHubApp: {
    method: 'POST',
    path: '/api/github/app',
    roles: ADMINS,
    summary:
      'Save the App that GitHub has created from our manifest. Only the first organisation may do this',
    body: code,
  },
  linkGitHubUser: {
    method: 'POST',
    path: '/api/github/users',
    roles: ADMINS,
    summary: 'Add the GitHub user who has authorised the App',
    body: code,
  },
  unlinkGitHubUsers: {
    method: 'DELETE',
    path: '/api/github/users',
    roles: ADMINS,
    summary: "Forget the organisation's GitHub users. Its repositories stay connected",
  },
} as const satisfies Routes;
