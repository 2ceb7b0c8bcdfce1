import type { HeldScenario, HeldSuite } from '../../api/suites.js';
import { allPages } from '../../client/client.js';
import { count, formatNumber } from '../../../text/phrases.js';
import { agentIn, agentPage, pathOf, suitesIn } from '../components/agent-frame.js';
import { Confirm, Field, Form } from '../components/forms.js';
import { Card, Columns } from '../components/layout.js';
import { ScenarioName, Search, searchIn } from './scenario-list.js';
import type { Screen, FormValues, PageRequest } from '../screen.js';
import { pageIn, Pager, Table } from '../components/tables.js';

const PAGE_SIZE = 100;

const MOVES = {
  top: ['Top', 'to the top'],
  up: ['↑', 'up'],
  down: ['↓', 'down'],
  out: ['✕', 'out of the suite'],
} as const;

function SuiteFields({ suite, suggested }: { suite?: HeldSuite; suggested?: string }) {
  return (
    <>
      <Field name="name" label="Name" value={suite?.name ?? suggested} required />
      <Field name="description" label="Description" rows={2} value={suite?.description} />
      <Field
        name="repeats"
        label="Trials per scenario"
        value={suite?.config.repeats}
        hint="Empty means one. More trials catch smaller drops in pass rate, and cost more."
      />
    </>
  );
}

function suiteFrom(values: FormValues) {
  return {
    name: values.text('name'),
    description: values.text('description'),
    config: { repeats: values.number('repeats') },
  };
}

const list: Screen = {
  path: '/agents/:agent_id/suites',
  show: (request) =>
    agentPage(request, 'Suites', async (agent) => {
      const suites = await suitesIn(request);
      const creation = request.may('createSuite') && (
        <Card title="New suite">
          <Form name="suite" submit="Create the suite">
            <SuiteFields suggested={suites.length === 0 ? 'default' : ''} />
          </Form>
        </Card>
      );
      return (
        <Columns aside={creation}>
          <Table
            rows={suites}
            empty="There is no suite yet. A suite is a list of scenarios that a pull request runs."
            columns={{
              Suite: ({ id, name }) => (
                <>
                  <a class="strong" href={pathOf(request, `/suites/${id}`)}>
                    {name}
                  </a>{' '}
                  {id === agent.ci_suite_id && <span class="tag good">CI suite</span>}
                </>
              ),
              Scenarios: (suite) => formatNumber(suite.scenario_count),
              Description: ({ description }) => <span class="quiet">{description}</span>,
            }}
          />
        </Columns>
      );
    }),
  forms: {
    async suite(request, values) {
      const { id } = await request.perform('createSuite', {
        ...agentIn(request),
        body: suiteFrom(values),
      });
      return {
        notice: 'The suite is created. Add its scenarios.',
        to: pathOf(request, `/suites/${id}`),
      };
    },
  },
};

const suiteIn = (request: PageRequest) => ({
  ...agentIn(request),
  suite_id: request.id('suite_id'),
});

function boundIn(request: PageRequest): Promise<HeldScenario[]> {
  return allPages((query) => request.perform('listSuiteScenarios', { ...suiteIn(request), query }));
}

/** The scenarios that match the search and are not yet in the suite. */
async function candidatesIn(request: PageRequest, bound: HeldScenario[]): Promise<HeldScenario[]> {
  const taken = new Set(bound.map(({ id }) => id));
  const search = searchIn(request.url)?.toLowerCase() ?? '';
  const all = await allPages((query) =>
    request.perform('listScenarios', { ...agentIn(request), query }),
  );
  return all.filter(
    ({ id, name, group }) =>
      !taken.has(id) && `${name} ${group ?? ''}`.toLowerCase().includes(search),
  );
}

async function bind(request: PageRequest, scenarios: HeldScenario[]): Promise<void> {
  await request.perform('bindScenarios', {
    ...suiteIn(request),
    body: { scenario_ids: scenarios.map(({ id }) => id) },
  });
}

function ScenarioOrder({ request, bound }: { request: PageRequest; bound: HeldScenario[] }) {
  const { page } = pageIn(request.url);
  const first = (page - 1) * PAGE_SIZE;
  const isPossible = (move: string, place: number) =>
    move === 'out' || (move === 'down' ? place < bound.length - 1 : place > 0);
  const buttons = ({ id, name }: HeldScenario, index: number) => (
    <div class="moves">
      {Object.entries(MOVES).map(([move, [sign, words]]) => (
        <button
          class="minor"
          name="move"
          value={`${move} ${id}`}
          title={`Move ${words}`}
          aria-label={`Move ${name} ${words}`}
          disabled={!isPossible(move, first + index)}
        >
          {sign}
        </button>
      ))}
    </div>
  );
  return (
    <Form name="order">
      <Table
        rows={bound.slice(first, first + PAGE_SIZE)}
        empty="It has no scenario yet."
        anchorOf={({ id }) => `scenario-${id}`}
        columns={{
          _Place: (_, index) => <span class="figure quiet">{first + index + 1}</span>,
          Scenario: (scenario) => <ScenarioName request={request} scenario={scenario} />,
          _Move: request.may('bindScenarios') && buttons,
        }}
      />
      <Pager url={request.url} of={{ page, page_size: PAGE_SIZE, total: bound.length }} />
    </Form>
  );
}

function Picker({ request, candidates }: { request: PageRequest; candidates: HeldScenario[] }) {
  const isSearching = searchIn(request.url) !== undefined;
  return (
    <Card title="Add scenarios">
      {(isSearching || candidates.length > 10) && <Search url={request.url} />}
      {candidates.length === 0 ? (
        <p class="quiet">
          {isSearching ? 'No other scenario matches.' : 'There is none left to add.'}{' '}
          <a href={pathOf(request, '/scenarios/new')}>Write a new one</a>.
        </p>
      ) : (
        <Form name="add">
          <div class="choices">
            {candidates.slice(0, PAGE_SIZE).map(({ id, name }) => (
              <label class="check">
                <input type="checkbox" name="id" value={id} />
                <span>{name}</span>
              </label>
            ))}
          </div>
          <div class="row">
            <button class="primary">Add the ticked</button>
            <button class="minor" name="all" value="yes">
              Add all {formatNumber(candidates.length)}
            </button>
          </div>
        </Form>
      )}
    </Card>
  );
}

const picker: Screen = {
  path: '/agents/:agent_id/suites/:suite_id',
  show: (request) =>
    agentPage(request, 'Suites', async () => {
      const suite = await request.perform('getSuite', suiteIn(request));
      const bound = await boundIn(request);
      const aside = (
        <>
          {request.may('bindScenarios') && (
            <Picker request={request} candidates={await candidatesIn(request, bound)} />
          )}
          <Card title="Settings">
            <Form name="suite" submit="Save the suite" allowed={request.may('updateSuite')}>
              <SuiteFields suite={suite} />
            </Form>
          </Card>
          {request.may('deleteSuite') && (
            <Confirm label="Delete this suite…">
              <Form name="delete" submit="Delete it, and keep its scenarios" tone="danger" />
            </Confirm>
          )}
        </>
      );
      return (
        <Columns aside={aside}>
          <Card
            title={suite.name}
            lead={`${count(bound.length, 'scenario')}, in the order that they run.`}
          >
            <ScenarioOrder request={request} bound={bound} />
          </Card>
        </Columns>
      );
    }),
  forms: {
    async order(request, values) {
      const [move, id] = values.text('move').split(' ');
      const bound = await boundIn(request);
      const place = bound.findIndex((each) => each.id === Number(id));
      const moved = place < 0 ? [] : bound.splice(place, 1);
      if (move !== 'out')
        bound.splice(
          move === 'top' ? 0 : move === 'up' ? Math.max(0, place - 1) : place + 1,
          0,
          ...moved,
        );
      await bind(request, bound);
      return {
        notice: '',
        to: `${request.url.pathname}${request.url.search}#scenario-${Number(id)}`,
      };
    },
    async add(request, values) {
      const bound = await boundIn(request);
      const ticked = values.numbers('id');
      const added = (await candidatesIn(request, bound)).filter(
        ({ id }) => values.isChecked('all') || ticked.includes(id),
      );
      await bind(request, [...bound, ...added]);
      return {
        notice:
          added.length === 0 ? 'Nothing was ticked.' : `Added ${count(added.length, 'scenario')}.`,
      };
    },
    async suite(request, values) {
      await request.perform('updateSuite', { ...suiteIn(request), body: suiteFrom(values) });
      return { notice: 'The suite is saved.' };
    },
    async delete(request) {
      await request.perform('deleteSuite', suiteIn(request));
      return { notice: 'The suite is deleted.', to: pathOf(request, '/suites') };
    },
  },
};

export const suiteScreens = [list, picker];
