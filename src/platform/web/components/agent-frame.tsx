import type { ComponentChildren } from 'preact';
import type { Agent, AgentSummary } from '../../api/agents.js';
import type { HeldSuite } from '../../api/suites.js';
import { allPages } from '../../client/client.js';
import { Field } from './forms.js';
import { Heading } from './layout.js';
import type { View, PageRequest } from '../screen.js';

const TABS = { Overview: '', Scenarios: '/scenarios', Suites: '/suites', Settings: '/settings' };

export function agentIn(request: PageRequest): { agent_id: number } {
  return { agent_id: request.id('agent_id') };
}

export function pathOf(request: PageRequest, rest = ''): string {
  return `/agents/${request.id('agent_id')}${rest}`;
}

export function suitesIn(request: PageRequest) {
  return allPages((query) => request.perform('listSuites', { ...agentIn(request), query }));
}

/** The suite that a pull request runs if its workflow names none. */
export function defaultSuite(
  { ci_suite_id: chosen }: Agent,
  suites: HeldSuite[],
): HeldSuite | undefined {
  return suites.find(({ id, name }) => (chosen === null ? name === 'default' : id === chosen));
}

export function SuiteChoice({
  label,
  agent,
  suites,
}: {
  label: string;
  agent: Agent;
  suites: HeldSuite[];
}) {
  if (suites.length === 0) return null;
  const choices = suites.map(({ id, name }): [number, string] => [id, name]);
  return (
    <Field
      name="suite_id"
      label={label}
      choices={[['', 'No suite'], ...choices]}
      value={defaultSuite(agent, suites)?.id}
      hint="A scenario runs only if it is in a suite."
    />
  );
}

export function AgentStatus({ agent: { status } }: { agent: AgentSummary }) {
  return <span class={`tag ${status === 'draft' ? 'unsure' : 'good'}`}>{status}</span>;
}

/** A page of one agent, under its name and tabs. */
export async function agentPage(
  request: PageRequest,
  tab: keyof typeof TABS,
  content: (agent: Agent) => ComponentChildren | Promise<ComponentChildren>,
): Promise<View> {
  const agent = await request.perform('getAgent', agentIn(request));
  const title = (
    <>
      <bdi>{agent.name}</bdi> <AgentStatus agent={agent} />
    </>
  );
  const body = (
    <>
      <Heading title={title} lead={[agent.repo, agent.description].filter(Boolean).join(' · ')} />
      <div class="tabs" role="navigation" aria-label="This agent">
        {Object.entries(TABS).map(([name, rest]) => (
          <a href={pathOf(request, rest)} aria-current={name === tab ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </div>
      {await content(agent)}
    </>
  );
  return { title: `${tab} · ${agent.name}`, body };
}
