import type { Member, MemberRole } from '../../api/members.js';
import type { Role } from '../../api/route.js';
import { allPages } from '../../client/client.js';
import { found } from '../../server/call.js';
import { Confirm, Field, Form, RowButton } from '../components/forms.js';
import { Card, Columns, Heading } from '../components/layout.js';
import type { FormResult, Screen, PageRequest } from '../screen.js';
import { pageIn, Pager, Table, Time } from '../components/tables.js';

const MEMBER_ROLES: [MemberRole, string][] = [
  ['viewer', 'Viewer: reads'],
  ['editor', 'Editor: also writes scenarios and suites'],
  ['admin', 'Admin: also sets gates, members and keys'],
];

function membersIn({ perform }: PageRequest): Promise<Member[]> {
  return allPages((query) => perform('listMembers', { query }));
}

async function invite(
  { perform }: PageRequest,
  { email, role }: Pick<Member, 'email' | 'role'>,
): Promise<FormResult> {
  const { join_url: secret } = await perform('inviteMember', { body: { email, role } });
  return {
    notice: `Send ${email} this link. It works once, for a week, and is not shown again.`,
    secret,
  };
}

const members: Screen = {
  path: '/members',
  async show(request) {
    const invitation = (
      <Card
        title="Invite someone"
        lead="You get a link to send them, where they choose a password."
      >
        <Form name="invite" submit="Make the link">
          <Field name="email" label="Email" type="email" autocomplete="off" required />
          <Field name="role" label="Role" choices={MEMBER_ROLES} />
        </Form>
      </Card>
    );
    const body = (
      <>
        <Heading title="Members" lead="The people who may sign in." />
        <Columns aside={invitation}>
          <Table
            rows={await membersIn(request)}
            empty=""
            columns={{
              Email: ({ email, has_joined: hasJoined }) => (
                <>
                  <span class="strong">{email}</span>{' '}
                  {!hasJoined && <span class="tag unsure">invited</span>}
                </>
              ),
              Role: ({ id, email, role }) => (
                <Form name="role" submit="Change" tone="minor" class="inline">
                  <input type="hidden" name="id" value={id} />
                  <select name="new_role" aria-label={`Role of ${email}`}>
                    {MEMBER_ROLES.map(([each]) => (
                      <option selected={each === role}>{each}</option>
                    ))}
                  </select>
                </Form>
              ),
              _Actions: ({ id }) => (
                <div class="row end">
                  <RowButton form="link" id={id} submit="Reset password" />
                  <Confirm label="Remove…">
                    <RowButton
                      form="remove"
                      id={id}
                      submit="Remove, and revoke their keys"
                      tone="danger"
                    />
                  </Confirm>
                </div>
              ),
            }}
          />
        </Columns>
      </>
    );
    return { title: 'Members', body };
  },
  forms: {
    invite: (request, values) =>
      invite(request, { email: values.text('email'), role: values.text('role') as MemberRole }),
    async link(request, values) {
      return invite(
        request,
        found(
          (await membersIn(request)).find(({ id }) => id === values.id),
          'member',
          values.id,
        ),
      );
    },
    async role({ perform }, values) {
      const { email, role } = await perform('updateMember', {
        member_id: values.id,
        body: { role: values.text('new_role') as MemberRole },
      });
      return { notice: `The role of ${email} is now ${role}.` };
    },
    async remove({ perform }, values) {
      await perform('removeMember', { member_id: values.id });
      return { notice: 'The member is removed.' };
    },
  },
};

const keys: Screen = {
  path: '/keys',
  async show({ perform, url }) {
    const page = await perform('listKeys', { query: pageIn(url) });
    const creation = (
      <Card title="New key">
        <Form name="key" submit="Make the key">
          <Field name="name" label="Name" hint="What it is for, such as github." required />
          <Field
            name="role"
            label="Role"
            choices={[['ci', 'CI: submits and reads reviews'], ...MEMBER_ROLES]}
            hint="Give a workflow the CI role and no more."
          />
        </Form>
      </Card>
    );
    const body = (
      <>
        <Heading title="API keys" lead="For workflows and the command line." />
        <Columns aside={creation}>
          <Table
            rows={page.items}
            empty=""
            columns={{
              Name: ({ name, email }) => (
                <>
                  <span class="strong">{name}</span>
                  {email !== null && <p class="summary">{email}</p>}
                </>
              ),
              Role: ({ role }) => <span class="tag">{role}</span>,
              Key: ({ hint }) => <code class="figure">…{hint}</code>,
              Made: ({ created_at: at }) => <Time at={at} />,
              _Actions: ({ id, revoked_at: revoked }) => (
                <div class="row end">
                  {revoked === null ? (
                    <Confirm label="Revoke…">
                      <RowButton form="revoke" id={id} submit="Revoke it for good" tone="danger" />
                    </Confirm>
                  ) : (
                    <span class="tag bad">revoked</span>
                  )}
                </div>
              ),
            }}
          />
          <Pager url={url} of={page} />
        </Columns>
      </>
    );
    return { title: 'API keys', body };
  },
  forms: {
    async key({ perform }, values) {
      const { api_key: secret } = await perform('createKey', {
        body: { name: values.text('name'), role: values.text('role') as Role },
      });
      return { notice: 'Copy the key now. It is not shown again.', secret };
    },
    async revoke({ perform }, values) {
      await perform('revokeKey', { key_id: values.id });
      return { notice: 'The key is revoked.' };
    },
  },
};

export const memberScreens = [members, keys];
