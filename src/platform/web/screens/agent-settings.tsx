import { type Agent, definitionSchema, type Registration } from '../../api/agents.js';
import { isRecord } from '../../../schema/json/json.js';
import { FieldRefusal } from '../../server/call.js';
import { requireRole } from '../../server/perform.js';
import { lines } from '../../../text/phrases.js';
import { agentIn, agentPage, pathOf } from '../components/agent-frame.js';
import { Field, Form } from '../components/forms.js';
import { Card, Columns, Heading } from '../components/layout.js';
import type { Screen, FormValues, PageRequest } from '../screen.js';
import { Table, Time } from '../components/tables.js';
import { fromYaml, toYaml, withoutEmpty } from '../components/yaml-field.js';

const START_FIELDS = ['entrypoint_file', 'run_command', 'setup'] as const;

function AgentForm({ agent, allowed }: { agent?: Agent; allowed: boolean }) {
  const { agent: startSettings, ...otherConfig } = agent?.config ?? {};
  const { entrypoint_file, run_command, setup, ...otherStartSettings } = startSettings ?? {};
  const refs = Object.entries(agent?.credential_refs ?? {}).map(([variable, name]) =>
    variable === name ? name : `${variable}=${name}`,
  );
  return (
    <Form
      name="agent"
      submit={agent ? 'Save the agent' : 'Create the agent'}
      allowed={allowed}
      shows={agent && [agent.name, agent.description, agent.version]}
    >
      <div class="two-up">
        <Field name="name" label="Name" value={agent?.name} required />
        <Field name="description" label="Description" rows={1} value={agent?.description} />
        <Field
          name="entrypoint_file"
          label="Entrypoint file"
          value={entrypoint_file}
          isCode
          hint="A JS, TS or Python file in the repository that exports run."
        />
        <Field
          name="run_command"
          label="Or a command"
          rows={1}
          value={run_command}
          isCode
          hint="It gets the user's message on stdin."
        />
        <Field
          name="setup"
          label="Setup"
          rows={2}
          value={setup}
          isCode
          hint="Runs once in each checkout, such as npm ci."
        />
        <Field
          name="credential_refs"
          label="Credentials"
          rows={2}
          value={refs.join('\n')}
          isCode
          hint="One per line: NAME, or VARIABLE=name."
        />
        <Field
          name="config_path"
          label="Config path"
          value={agent?.config_path ?? 'dystopic.yaml'}
          isCode
          hint="Other paths are relative to its folder. Each agent of a repository needs a different config path. The file need not exist."
        />
      </div>
      <Field
        name="other"
        label="Other settings"
        rows={agent ? 10 : 4}
        isCode
        value={toYaml({ agent: withoutEmpty(otherStartSettings), ...otherConfig })}
        hint="As in dystopic.yaml: tools, world, model, paths. Files, such as handlers, come with odyssey push."
      />
    </Form>
  );
}

function registrationFrom(values: FormValues, earlier?: Agent): Registration {
  const { agent: more, ...otherConfig } = fromYaml(
    values.raw('other'),
    definitionSchema.shape.config,
  );
  if (more !== undefined && (!isRecord(more) || START_FIELDS.some((field) => field in more)))
    throw new FieldRefusal(
      422,
      'other',
      `other must have settings under "agent", but none of ${START_FIELDS.join(', ')}, which have fields of their own.`,
    );
  const startSettings = {
    ...more,
    ...Object.fromEntries(
      START_FIELDS.flatMap((field) =>
        values.optional(field) ? [[field, values.text(field)]] : [],
      ),
    ),
  };
  const refs = lines([values.text('credential_refs')]).map((line): [string, string] => {
    const [variable = '', name = variable] = line.split(/ *=(.*)/);
    return [variable, name.trim()];
  });
  return {
    name: values.text('name'),
    description: values.text('description'),
    config_path: values.optional('config_path'),
    config: {
      ...otherConfig,
      agent: Object.keys(startSettings).length > 0 ? startSettings : undefined,
    },
    files: earlier?.files,
    credential_refs: Object.fromEntries(refs),
  };
}

const creation: Screen = {
  path: '/agents/new',
  show({ person }) {
    requireRole(person, 'createAgent');
    const body = (
      <>
        <Heading
          title="New agent"
          lead="Say how the agent starts. You can also leave that blank for now, and write its scenarios first."
        />
        <div class="card">
          <AgentForm allowed />
        </div>
      </>
    );
    return Promise.resolve({ title: 'New agent', body });
  },
  forms: {
    async agent({ perform }, values) {
      const { id } = await perform('createAgent', { body: registrationFrom(values) });
      return { notice: 'The agent is created.', to: `/agents/${id}` };
    },
  },
};

async function repoOf({ perform }: PageRequest, { repo }: Agent) {
  return repo === null ? undefined : (await perform('listRepos', { query: { repo } })).items[0];
}

async function repositoryCard(request: PageRequest, agent: Agent) {
  const { perform, may } = request;
  const repo = await repoOf(request, agent);
  const { app } = await perform('getGitHub', {});
  return (
    <Card
      title="Repository"
      lead={repo?.has_app && 'It is connected through the GitHub App, which posts its checks.'}
    >
      <Form
        name="repo"
        submit={repo ? 'Save the connection' : 'Connect'}
        allowed={may('connectRepo')}
      >
        <Field
          name="repo"
          label="Repository"
          value={repo?.repo}
          hint="As on GitHub: owner/name."
          required
        />
        <Field
          name="clone_url"
          label="Clone URL"
          value={repo?.has_app ? '' : repo?.clone_url}
          isCode
          hint={app ? 'Empty, to use the GitHub App.' : undefined}
        />
        <Field
          name="credential"
          label="Credential to clone with"
          value={repo?.credential}
          hint="For a private repository: the name of a stored token."
        />
        <Field
          name="base_branches"
          label="Other base branches"
          rows={2}
          isCode
          value={repo?.base_branches.join('\n')}
          hint="Protected branches that pull requests merge into, such as release/*."
        />
      </Form>
    </Card>
  );
}

const settings: Screen = {
  path: '/agents/:agent_id/settings',
  show: (request) =>
    agentPage(request, 'Settings', async (agent) => {
      const versions = await request.perform('listVersions', {
        ...agentIn(request),
        query: { page_size: 10 },
      });
      return (
        <Columns aside={await repositoryCard(request, agent)}>
          <Card title="The agent">
            <AgentForm agent={agent} allowed={request.may('updateAgent')} />
          </Card>
          <Card
            title="Versions"
            lead={
              Object.keys(agent.files).length > 0 &&
              `Its files: ${Object.keys(agent.files).join(', ')}`
            }
          >
            <Table
              rows={versions.items}
              empty=""
              columns={{
                Version: ({ version }) => version,
                By: (each) => each.created_by,
                When: (each) => <Time at={each.created_at} />,
              }}
            />
          </Card>
        </Columns>
      );
    }),
  forms: {
    async agent(request, values) {
      const earlier = await request.perform('getAgent', agentIn(request));
      values.unlessChanged([earlier.name, earlier.description, earlier.version]);
      const body = registrationFrom(values, earlier);
      return {
        notice: `Saved, as version ${(await request.perform('updateAgent', { ...agentIn(request), body })).version}.`,
      };
    },
    async repo(request, values) {
      const agent = await request.perform('getAgent', agentIn(request));
      const shown = await repoOf(request, agent);
      // An empty field clears a value only if the form showed that value. The repository may
      // already be connected for another agent.
      const isShown = shown?.repo === values.text('repo');
      const branches = lines([values.text('base_branches')]);
      const body = {
        repo: values.text('repo'),
        clone_url: values.optional('clone_url') ?? (isShown && !shown.has_app ? null : undefined),
        credential: values.optional('credential') ?? (isShown ? null : undefined),
        base_branches: isShown || branches.length > 0 ? branches : undefined,
        ...agentIn(request),
      };
      await request.perform('connectRepo', { body });
      return { notice: 'The repository is connected.', to: pathOf(request) };
    },
  },
};

export const agentSettingsScreens = [creation, settings];
