import type { HeldScenario, HeldSuite } from '../../api/suites.js';
import { allPages } from '../../client/client.js';
import { count, grouped } from '../../../text/phrases.js';
import { agentIn, agentPage, pathOf, suitesIn } from '../components/agent-frame.js';
import { Confirm, Field, Form } from '../components/forms.js';
import { Card, Columns } from '../components/layout.js';
import { ScenarioName, Search, searchIn } from './scenario-list.js';
import type { Screen, Values, Visit } from '../screen.js';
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
        hint="Empty for one. More catch subtler drops, and cost more."
      />
    </>
  );
}

function suiteFrom(values: Values) {
  return {
    name: values.text('name'),
    description: values.text('description'),
    config: { repeats: values.number('repeats') },
  };
}

const list: Screen = {
  path: '/agents/:agent_id/suites',
  show: (visit) =>
    agentPage(visit, 'Suites', async (agent) => {
      const suites = await suitesIn(visit);
      const creation = visit.may('createSuite') && (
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
            empty="There is no suite yet. One is a list of scenarios that a pull request runs."
            columns={{
              Suite: ({ id, name }) => (
                <>
                  <a class="strong" href={pathOf(visit, `/suites/${id}`)}>
                    {name}
                  </a>{' '}
                  {id === agent.ci_suite_id && <span class="tag good">CI suite</span>}
                </>
              ),
              Scenarios: (suite) => grouped(suite.scenario_count),
              Description: ({ description }) => <span class="quiet">{description}</span>,
            }}
          />
        </Columns>
      );
    }),
  forms: {
    async suite(visit, values) {
      const { id } = await visit.perform('createSuite', {
        ...agentIn(visit),
        body: suiteFrom(values),
      });
      return {
        notice: 'The suite is created. Add its scenarios.',
        to: pathOf(visit, `/suites/${id}`),
      };
    },
  },
};

const suiteIn = (visit: Visit) => ({ ...agentIn(visit), suite_id: visit.id('suite_id') });

function boundIn(visit: Visit): Promise<HeldScenario[]> {
  return allPages((query) => visit.perform('listSuiteScenarios', { ...suiteIn(visit), query }));
}

/** Those that match the search, and that the suite lacks. */
async function candidatesIn(visit: Visit, bound: HeldScenario[]): Promise<HeldScenario[]> {
  const taken = new Set(bound.map(({ id }) => id));
  const search = searchIn(visit.url)?.toLowerCase() ?? '';
  const all = await allPages((query) =>
    visit.perform('listScenarios', { ...agentIn(visit), query }),
  );
  return all.filter(
    ({ id, name, group }) =>
      !taken.has(id) && `${name} ${group ?? ''}`.toLowerCase().includes(search),
  );
}

async function bind(visit: Visit, scenarios: HeldScenario[]): Promise<void> {
  await visit.perform('bindScenarios', {
    ...suiteIn(visit),
    body: { scenario_ids: scenarios.map(({ id }) => id) },
  });
}

function Order({ visit, bound }: { visit: Visit; bound: HeldScenario[] }) {
  const { page } = pageIn(visit.url);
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
          Scenario: (scenario) => <ScenarioName visit={visit} scenario={scenario} />,
          _Move: visit.may('bindScenarios') && buttons,
        }}
      />
      <Pager url={visit.url} of={{ page, page_size: PAGE_SIZE, total: bound.length }} />
    </Form>
  );
}

function Picker({ visit, candidates }: { visit: Visit; candidates: HeldScenario[] }) {
  const isSearching = searchIn(visit.url) !== undefined;
  return (
    <Card title="Add scenarios">
      {(isSearching || candidates.length > 10) && <Search url={visit.url} />}
      {candidates.length === 0 ? (
        <p class="quiet">
          {isSearching ? 'No other scenario matches.' : 'There is none left to add.'}{' '}
          <a href={pathOf(visit, '/scenarios/new')}>Write a new one</a>.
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
              Add all {grouped(candidates.length)}
            </button>
          </div>
        </Form>
      )}
    </Card>
  );
}

const picker: Screen = {
  path: '/agents/:agent_id/suites/:suite_id',
  show: (visit) =>
    agentPage(visit, 'Suites', async () => {
      const suite = await visit.perform('getSuite', suiteIn(visit));
      const bound = await boundIn(visit);
      const aside = (
        <>
          {visit.may('bindScenarios') && (
            <Picker visit={visit} candidates={await candidatesIn(visit, bound)} />
          )}
          <Card title="Settings">
            <Form name="suite" submit="Save the suite" allowed={visit.may('updateSuite')}>
              <SuiteFields suite={suite} />
            </Form>
          </Card>
          {visit.may('deleteSuite') && (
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
            <Order visit={visit} bound={bound} />
          </Card>
        </Columns>
      );
    }),
  forms: {
    async order(visit, values) {
      const [move, id] = values.text('move').split(' ');
      const bound = await boundIn(visit);
      const place = bound.findIndex((each) => each.id === Number(id));
      const moved = place < 0 ? [] : bound.splice(place, 1);
      if (move !== 'out')
        bound.splice(
          move === 'top' ? 0 : move === 'up' ? Math.max(0, place - 1) : place + 1,
          0,
          ...moved,
        );
      await bind(visit, bound);
      return { notice: '', to: `${visit.url.pathname}${visit.url.search}#scenario-${Number(id)}` };
    },
    async add(visit, values) {
      const bound = await boundIn(visit);
      const ticked = values.numbers('id');
      const added = (await candidatesIn(visit, bound)).filter(
        ({ id }) => values.isChecked('all') || ticked.includes(id),
      );
      await bind(visit, [...bound, ...added]);
      return {
        notice:
          added.length === 0 ? 'Nothing was ticked.' : `Added ${count(added.length, 'scenario')}.`,
      };
    },
    async suite(visit, values) {
      await visit.perform('updateSuite', { ...suiteIn(visit), body: suiteFrom(values) });
      return { notice: 'The suite is saved.' };
    },
    async delete(visit) {
      await visit.perform('deleteSuite', suiteIn(visit));
      return { notice: 'The suite is deleted.', to: pathOf(visit, '/suites') };
    },
  },
};

export const suiteScreens = [list, picker];
