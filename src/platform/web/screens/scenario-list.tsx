import { type Trend, TREND_ORDERS } from '../../api/suites.js';
import { bodiesOf, describeImport, entriesIn, placeRefusal } from '../../client/scenario-files.js';
import { Entry } from '../../../harness/parse/entry.js';
import { parseFile } from '../../../harness/parse/file.js';
import { Refusal } from '../../server/call.js';
import { requireRole } from '../../server/perform.js';

import { agentIn, agentPage, pathOf, SuiteChoice, suitesIn } from '../components/agent-frame.js';
import { flakyIn, PassChart, roughly } from '../components/chart.js';
import { Field, Form } from '../components/forms.js';
import { Card } from '../components/layout.js';
import type { Screen, Visit } from '../screen.js';
import { pageIn, Pager, Table, withQuery } from '../components/tables.js';

const ORDER_WORDS = { added: 'As added', flakiest: 'Flakiest first', weakest: 'Weakest first' };

export function ScenarioName({ visit, scenario }: { visit: Visit; scenario: Trend['scenario'] }) {
  const { id, name, group, xfail, user_instruction: said } = scenario;
  return (
    <div class="scenario">
      <a class="strong" href={pathOf(visit, `/scenarios/${id}`)}>
        {name}
      </a>{' '}
      {group !== null && <span class="tag">{group}</span>}{' '}
      {xfail === true && <span class="tag">never gates</span>}
      {typeof said === 'string' && <p class="summary">{said.slice(0, 300)}</p>}
    </div>
  );
}

export function Search({ url }: { url: URL }) {
  const sort = url.searchParams.get('sort');
  return (
    <form class="row" role="search">
      {sort !== null && <input type="hidden" name="sort" value={sort} />}
      <input
        type="search"
        name="search"
        aria-label="Search scenarios"
        placeholder="Search scenarios"
        value={searchIn(url)}
      />
      <button class="minor">Search</button>
    </form>
  );
}

export function searchIn({ searchParams }: URL): string | undefined {
  return searchParams.get('search')?.trim() || undefined;
}

export const scenarioListScreen: Screen = {
  path: '/agents/:agent_id/scenarios',
  show: (visit) =>
    agentPage(visit, 'Scenarios', async (agent) => {
      const { url } = visit;
      const sort = TREND_ORDERS.find((order) => order === url.searchParams.get('sort')) ?? 'added';
      const search = searchIn(url);
      const page = await visit.perform('listTrends', {
        ...agentIn(visit),
        query: { ...pageIn(url), sort, search },
      });
      const suites = await suitesIn(visit);
      const isBare = page.total === 0 && search === undefined;
      return (
        <>
          <div class="row spread">
            <div class="row">
              {!isBare && <Search url={url} />}
              {!isBare &&
                TREND_ORDERS.map((order) => (
                  <a
                    class="pill"
                    href={withQuery(url, { sort: order, page: 1 })}
                    aria-current={order === sort ? 'true' : undefined}
                  >
                    {ORDER_WORDS[order]}
                  </a>
                ))}
            </div>
            {visit.may('createScenario') && (
              <div class="row">
                {!isBare && (
                  <a class="button minor" href="#import">
                    Import a spreadsheet
                  </a>
                )}
                <a class="button primary" href={pathOf(visit, '/scenarios/new')}>
                  New scenario
                </a>
              </div>
            )}
          </div>
          <Table
            rows={page.items}
            empty={
              isBare
                ? 'There is no scenario yet. One is a thing that a user says, with what the agent must and must not do.'
                : 'No scenario matches.'
            }
            columns={{
              Scenario: ({ scenario }) => <ScenarioName visit={visit} scenario={scenario} />,
              'Last 30 reviews': (trend) => <PassChart trend={trend} size="small" />,
              Passes: ({ pass_rate: rate }) =>
                rate !== null && <span class="figure">{roughly(rate)}</span>,
              Flaky: ({ points }) =>
                flakyIn(points) > 0 && (
                  <span class="tag unsure">
                    in {flakyIn(points)} of {points.length}
                  </span>
                ),
            }}
          />
          <Pager url={url} of={page} />
          {visit.may('importScenarios') && (
            <div id="import">
              <Card
                title="Import a spreadsheet"
                lead='Save it as "CSV UTF-8", with a row for each scenario and columns such as name, user, must_say, must_not_say, must_call and must_not_call. A row replaces the scenario that has its name.'
              >
                <Form name="import" submit="Import" class="one-line" hasFile>
                  <Field name="file" label="File" type="file" required />
                  <SuiteChoice label="Add them to" agent={agent} suites={suites} />
                </Form>
              </Card>
            </div>
          )}
        </>
      );
    }),
  forms: {
    async import(visit, values) {
      requireRole(visit.person, 'importScenarios');
      const upload = values.data.get('file');
      if (typeof upload === 'string' || !upload?.name)
        throw new Refusal(422, 'file is missing. Choose one.');
      const file = new Entry(parseFile(upload.name, Buffer.from(await upload.arrayBuffer())));
      const entries = entriesIn(file);
      const body = {
        scenarios: bodiesOf(entries),
        suite_id: values.number('suite_id'),
        append: true,
      };
      const reply = await visit
        .perform('importScenarios', { ...agentIn(visit), body })
        .catch((error: unknown) => {
          throw error instanceof Refusal
            ? new Refusal(error.status, placeRefusal(error.message, entries))
            : error;
        });
      return {
        notice: `${describeImport(reply)} ${file.note ?? ''}`,
        to: pathOf(visit, '/scenarios'),
      };
    },
  },
};
