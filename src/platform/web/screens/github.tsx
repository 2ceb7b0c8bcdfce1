import { allPages } from '../../client/client.js';
import { findApp } from '../../shared/github-app.js';
import { FieldRefusal, Refusal } from '../../server/call.js';
import { manifestFor, mayCreateApp } from '../../server/github/app-setup.js';
import { requireRole } from '../../server/perform.js';
import { Confirm, Field, Form, RowButton } from '../components/forms.js';
import { Card, Columns, Heading } from '../components/layout.js';
import type { Screen, PageRequest } from '../screen.js';
import { Table } from '../components/tables.js';

const HOUR_MS = 60 * 60 * 1000;

/** The OAuth `state`, which proves that this member started the flow in the last hour or two. */
function stateFor({ context, person }: PageRequest, hoursAgo = 0): string {
  return context.server.vault.derive(
    `github ${person.memberId} ${Math.floor(Date.now() / HOUR_MS) - hoursAgo}`,
  );
}

function codeIn(request: PageRequest): { body: { code: string } } {
  const { searchParams } = request.url;
  if ([0, 1].some((hoursAgo) => searchParams.get('state') === stateFor(request, hoursAgo)))
    return { body: { code: searchParams.get('code') ?? '' } };
  throw new Refusal(
    403,
    'This GitHub setup was not started from this dashboard, or has expired. Start again from the GitHub page.',
  );
}

function AppCreation() {
  return (
    <Form name="owner" submit="Continue">
      <Field
        name="owner"
        label="GitHub organisation"
        hint="The one that owns your repositories. Empty for your own account."
      />
    </Form>
  );
}

async function appCard(request: PageRequest) {
  const { context, perform, may } = request;
  const { app, users } = await perform('getGitHub', {});
  const isOperator = may('createGitHubApp') && (await mayCreateApp(context));
  if (!app)
    return (
      <Card
        title="The GitHub App"
        lead="With a GitHub App, this server posts a check that no workflow can forge, and clones with no stored token. GitHub has to be able to reach this address."
      >
        {isOperator ? (
          <AppCreation />
        ) : (
          <p>There is none yet. An admin of the server's first organisation creates it.</p>
        )}
      </Card>
    );
  const state = stateFor(request);
  const { web_url: site = '', client_id = '' } = (await findApp(context.server))?.settings ?? {};
  return (
    <Card
      title={app.name}
      lead="Install it on your repositories. You can then connect any repository that a linked GitHub user is an admin of."
    >
      <p>Linked: {users.length > 0 ? users.join(', ') : <span class="quiet">nobody yet</span>}</p>
      {may('linkGitHubUser') && (
        <div class="row">
          <a class="button primary" href={`${app.install_url}?state=${state}`}>
            Install
          </a>
          <a
            class="button minor"
            href={`${site}/login/oauth/authorize?${new URLSearchParams({ client_id, state }).toString()}`}
          >
            Link my user
          </a>
          {users.length > 0 && <Form name="unlink" submit="Unlink all" tone="minor" />}
        </div>
      )}
      {isOperator && (
        <Confirm label="Replace the App…">
          <AppCreation />
        </Confirm>
      )}
    </Card>
  );
}

const overview: Screen = {
  path: '/github',
  async show(request) {
    const { perform, may } = request;
    const body = (
      <>
        <Heading title="GitHub" lead="The repositories that this organisation reviews." />
        <Columns aside={await appCard(request)}>
          <Table
            rows={await allPages((query) => perform('listRepos', { query }))}
            empty="No repository is connected yet. Connect one in its agent's settings."
            columns={{
              Repository: ({ repo, agent_ids: [agent] }) => (
                <a
                  class="strong"
                  href={agent === undefined ? '/agents' : `/agents/${agent}/settings`}
                >
                  {repo}
                </a>
              ),
              'Fetched through': ({ has_app: hasApp, clone_url: url }) =>
                hasApp ? <span class="tag good">the App</span> : <code>{url}</code>,
              _Actions:
                may('disconnectRepo') &&
                (({ id }) => (
                  <div class="row end">
                    <Confirm label="Disconnect…">
                      <RowButton form="disconnect" id={id} submit="Disconnect it" tone="danger" />
                    </Confirm>
                  </div>
                )),
            }}
          />
        </Columns>
      </>
    );
    return { title: 'GitHub', body };
  },
  forms: {
    owner({ person }, values) {
      requireRole(person, 'createGitHubApp');
      const owner = values.text('owner');
      if (!/^[\w-]*$/.test(owner))
        throw new FieldRefusal(
          422,
          'owner',
          'owner must be the name in its GitHub URL, such as acme.',
        );
      return Promise.resolve({ notice: '', to: `/github/new?owner=${owner}` });
    },
    async unlink({ perform }) {
      await perform('unlinkGitHubUsers', {});
      return { notice: 'No GitHub user is linked now.' };
    },
    async disconnect({ perform }, values) {
      await perform('disconnectRepo', { repo_id: values.id });
      return { notice: 'The repository is disconnected.' };
    },
  },
};

const creation: Screen = {
  path: '/github/new',
  show(request) {
    const { person, url, context } = request;
    requireRole(person, 'createGitHubApp');
    const { webUrl } = context.server.gitHub;
    const owner = url.searchParams.get('owner');
    const address = `${webUrl}${owner ? `/organizations/${encodeURIComponent(owner)}` : ''}/settings/apps/new?state=${stateFor(request)}`;
    const body = (
      <div class="stack narrow">
        <Heading title="Create the GitHub App" />
        <Card
          title={owner ? `For ${owner}` : 'For your own account'}
          lead={`It may read code, and write checks and pull request comments. It sends its events to ${context.origin}.`}
        >
          <form method="post" action={address}>
            <input
              type="hidden"
              name="manifest"
              value={JSON.stringify(manifestFor(context.origin))}
            />
            <button class="primary">Create it on GitHub</button>
          </form>
        </Card>
      </div>
    );
    return Promise.resolve({ title: 'Create the GitHub App', body, sendsTo: webUrl });
  },
};

const returns: Screen[] = [
  {
    path: '/github/created',
    async show(request) {
      await request.perform('createGitHubApp', codeIn(request));
      return { to: '/github', notice: 'The App is created. Install it next.' };
    },
  },
  {
    path: '/github/authorised',
    async show(request) {
      // An installation started on GitHub has no `state` from us.
      if (!request.url.searchParams.has('state'))
        return { to: '/github', notice: 'The App is installed. Link your GitHub user next.' };
      await request.perform('linkGitHubUser', codeIn(request));
      return {
        to: '/github',
        notice: "Your GitHub user is linked. Connect a repository in its agent's settings.",
      };
    },
  },
];

export const gitHubScreens = [overview, creation, ...returns];
