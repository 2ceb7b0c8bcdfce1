import type { ComponentChildren } from 'preact';
import type { Agent, AgentSummary } from '../../api/agents.js';
import type { HeldSuite } from '../../api/suites.js';
import { allPages } from '../../client/client.js';
import { Field } from './forms.js';
import { Heading } from './layout.js';
import type { View, Visit } from '../screen.js';

const TABS = { Overview: '', Scenarios: '/scenarios', Suites: '/suites', Settings: '/settings' };

export function agentIn(visit: Visit): { agent_id: number } {
  return { agent_id: visit.id('agent_id') };
}

export function pathOf(visit: Visit, rest = ''): string {
  return `/agents/${visit.id('agent_id')}${rest}`;
}

export function suitesIn(visit: Visit) {
  return allPages((query) => visit.perform('listSuites', { ...agentIn(visit), query }));
}

/** The one that a pull request runs, unless its workflow may name another and does. */
export function usualSuite(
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
      value={usualSuite(agent, suites)?.id}
      hint="Only a suite's scenarios run."
    />
  );
}

export function AgentStatus({ agent: { status } }: { agent: AgentSummary }) {
  return <span class={`tag ${status === 'draft' ? 'unsure' : 'good'}`}>{status}</span>;
}

/** A page of one agent, under its name and tabs. */
export async function agentPage(
  visit: Visit,
  tab: keyof typeof TABS,
  content: (agent: Agent) => ComponentChildren | Promise<ComponentChildren>,
): Promise<View> {
  const agent = await visit.perform('getAgent', agentIn(visit));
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
          <a href={pathOf(visit, rest)} aria-current={name === tab ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </div>
      {await content(agent)}
    </>
  );
  return { title: `${tab} · ${agent.name}`, body };
}
