import type { Agent } from '../../api/agents.js';
import type { HeldSuite } from '../../api/suites.js';
import { describeGate } from '../../../report/wording.js';
import { gateSchema, isAdvisory } from '../../../schema/config/config.js';
import { count } from '../../../text/phrases.js';
import {
  agentIn,
  agentPage,
  AgentStatus,
  pathOf,
  suitesIn,
  defaultSuite,
} from '../components/agent-frame.js';
import { Field, Form } from '../components/forms.js';
import { GateCard, saveGate } from '../components/gate-card.js';
import { Card, Columns, Heading } from '../components/layout.js';
import { ReviewTable } from './reviews.js';
import type { Screen, PageRequest } from '../screen.js';
import { pageIn, Pager, Table } from '../components/tables.js';

const list: Screen = {
  path: '/agents',
  async show({ perform, may, url }) {
    const page = await perform('listAgents', { query: pageIn(url) });
    const body = (
      <>
        <Heading
          title="Agents"
          lead="Each agent has its scenarios, and a gate that its pull requests must pass."
        >
          {may('createAgent') && (
            <a class="button primary" href="/agents/new">
              New agent
            </a>
          )}
        </Heading>
        <Table
          rows={page.items}
          empty={
            may('createAgent')
              ? 'There is no agent yet. Add one here, or run "odyssey push" in its repository.'
              : 'There is no agent yet.'
          }
          columns={{
            Name: ({ id, name }) => (
              <a class="strong" href={`/agents/${id}`}>
                {name}
              </a>
            ),
            Status: (agent) => <AgentStatus agent={agent} />,
            Repository: ({ repo }) => repo ?? <span class="quiet">Not connected</span>,
            Gate: ({ gate_config: gate }) => (
              <span class="quiet">{describeGate(gateSchema.parse(gate ?? {}), false)}</span>
            ),
          }}
        />
        <Pager url={url} of={page} />
      </>
    );
    return { title: 'Agents', body };
  },
};

/** The setup steps that remain before the agent's reviews can block a pull request. */
function Checklist({
  request,
  agent,
  suites,
}: {
  request: PageRequest;
  agent: Agent;
  suites: HeldSuite[];
}) {
  const suite = defaultSuite(agent, suites);
  const steps: [isDone: boolean, words: string, tab?: string][] = [
    [agent.mode !== null, 'Say how the agent starts', '/settings'],
    [agent.repo !== null, 'Connect its repository', '/settings'],
    [
      suites.some((each) => each.scenario_count > 0),
      'Write scenarios, and put them in a suite',
      '/scenarios',
    ],
    [Boolean(suite?.scenario_count), 'Choose the suite that pull requests run'],
    [!isAdvisory(gateSchema.parse(agent.gate_config ?? {})), 'Set the gate'],
    [agent.status === 'published', 'Publish the agent'],
  ];
  if (steps.every(([isDone]) => isDone)) return null;
  return (
    <Card title="Before it can gate a pull request">
      <ul class="steps">
        {steps.map(([isDone, words, tab]) => (
          <li class={isDone ? 'done' : undefined}>
            <span class="unseen">{isDone ? 'Done: ' : 'To do: '}</span>
            {isDone || tab === undefined ? words : <a href={pathOf(request, tab)}>{words}</a>}
          </li>
        ))}
      </ul>
      {agent.status === 'draft' && agent.mode !== null && (
        <Form name="publish" submit="Publish" allowed={request.may('publishAgent')} />
      )}
    </Card>
  );
}

function SuiteSelector({
  request,
  agent,
  suites,
}: {
  request: PageRequest;
  agent: Agent;
  suites: HeldSuite[];
}) {
  const choices = suites.map(({ id, name, scenario_count: size }): [number, string] => [
    id,
    `${name} (${count(size, 'scenario')})`,
  ]);
  return (
    <Card title="CI suite">
      <Form name="ci-suite" submit="Save the choice" allowed={request.may('setCiSuite')}>
        <Field
          name="ci_suite_id"
          label="Every pull request runs"
          choices={[['', 'The suite that its workflow names'], ...choices]}
          value={agent.ci_suite_id}
        />
      </Form>
    </Card>
  );
}

const overview: Screen = {
  path: '/agents/:agent_id',
  show: (request) =>
    agentPage(request, 'Overview', async (agent) => {
      const suites = await suitesIn(request);
      const reviews = await request.perform('listReviews', {
        query: { agent_id: agent.id, page_size: 10, ...pageIn(request.url) },
      });
      const props = { request, agent, suites };
      return (
        <Columns
          aside={
            <>
              <SuiteSelector {...props} />
              <GateCard {...props} />
            </>
          }
        >
          <Checklist {...props} />
          <Card title="Reviews">
            <ReviewTable reviews={reviews.items} />
            <Pager url={request.url} of={reviews} />
            {request.may('reviewBranch') && agent.repo !== null && (
              <Form name="review" submit="Review it" class="one-line">
                <Field
                  name="branch"
                  label="Branch"
                  hint="It is compared with the default branch, as its pull request would be."
                  required
                />
              </Form>
            )}
          </Card>
        </Columns>
      );
    }),
  forms: {
    gate: saveGate,
    async 'ci-suite'(request, values) {
      const id = values.number('ci_suite_id');
      await (id === undefined
        ? request.perform('clearCiSuite', agentIn(request))
        : request.perform('setCiSuite', { ...agentIn(request), body: { ci_suite_id: id } }));
      return { notice: 'The CI suite is saved.' };
    },
    async publish(request) {
      await request.perform('publishAgent', agentIn(request));
      return { notice: 'The agent is published.' };
    },
    async review(request, values) {
      const { id, created } = await request.perform('reviewBranch', {
        ...agentIn(request),
        body: { branch: values.text('branch') },
      });
      return {
        notice: created ? '' : 'That commit was submitted before.',
        to: `/ci/reviews/${id}`,
      };
    },
  },
};

export const agentScreens = [list, overview];
