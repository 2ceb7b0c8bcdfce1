import type { ComponentChildren } from 'preact';
import type { Agent, AgentSummary } from '../api/agents.js';
import { allPages } from '../client/client.js';
import { Heading } from './layout.js';
import type { View, Visit } from './screen.js';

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
