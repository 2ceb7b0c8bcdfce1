import { type Trend, TREND_ORDERS } from '../../api/suites.js';
import {
  bodiesOf,
  describeImport,
  entriesIn,
  withFileLocation,
} from '../../client/scenario-files.js';
import { Entry } from '../../../harness/parse/entry.js';
import { parseFile } from '../../../harness/parse/file.js';
import { FieldRefusal, Refusal } from '../../server/call.js';
import { requireRole } from '../../server/perform.js';
import { agentIn, agentPage, pathOf, SuiteChoice, suitesIn } from '../components/agent-frame.js';
import { flakyIn, PassChart, roundedPercent } from '../components/chart.js';
import { Field, Form } from '../components/forms.js';
import { Card } from '../components/layout.js';
import type { Screen, PageRequest } from '../screen.js';
import { pageIn, Pager, Table, withQuery } from '../components/tables.js';

const ORDER_WORDS = { added: 'As added', flakiest: 'Flakiest first', weakest: 'Weakest first' };

export function ScenarioName({
  request,
  scenario,
}: {
  request: PageRequest;
  scenario: Trend['scenario'];
}) {
  const { id, name, group, xfail, user_instruction: said } = scenario;
  return (
    <div class="scenario">
      <a class="strong" href={pathOf(request, `/scenarios/${id}`)}>
        {name}
      </a>{' '}
      {group !== null && <span class="tag">{group}</span>}{' '}
      {xfail === true && <span class="tag">never blocks</span>}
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
  show: (request) =>
    agentPage(request, 'Scenarios', async (agent) => {
      const { url } = request;
      const sort = TREND_ORDERS.find((order) => order === url.searchParams.get('sort')) ?? 'added';
      const search = searchIn(url);
      const page = await request.perform('listTrends', {
        ...agentIn(request),
        query: { ...pageIn(url), sort, search },
      });
      const suites = await suitesIn(request);
      const hasNoScenarios = page.total === 0 && search === undefined;
      return (
        <>
          <div class="row spread">
            <div class="row">
              {!hasNoScenarios && <Search url={url} />}
              {!hasNoScenarios &&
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
            {request.may('createScenario') && (
              <div class="row">
                {!hasNoScenarios && (
                  <a class="button minor" href="#import">
                    Import a spreadsheet
                  </a>
                )}
                <a class="button primary" href={pathOf(request, '/scenarios/new')}>
                  New scenario
                </a>
              </div>
            )}
          </div>
          <Table
            rows={page.items}
            empty={
              hasNoScenarios
                ? 'There is no scenario yet. A scenario is a message from a user, with what the agent must and must not do.'
                : 'No scenario matches.'
            }
            columns={{
              Scenario: ({ scenario }) => <ScenarioName request={request} scenario={scenario} />,
              'Last 30 reviews': (trend) => <PassChart trend={trend} size="small" />,
              Passes: ({ pass_rate: rate }) =>
                rate !== null && <span class="figure">{roundedPercent(rate)}</span>,
              Flaky: ({ points }) =>
                flakyIn(points) > 0 && (
                  <span class="tag unsure">
                    in {flakyIn(points)} of {points.length}
                  </span>
                ),
            }}
          />
          <Pager url={url} of={page} />
          {request.may('importScenarios') && (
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
    async import(request, values) {
      requireRole(request.person, 'importScenarios');
      const upload = values.data.get('file');
      if (typeof upload === 'string' || !upload?.name)
        throw new FieldRefusal(422, 'file', 'file is missing. Choose one.');
      const file = new Entry(parseFile(upload.name, Buffer.from(await upload.arrayBuffer())));
      const entries = entriesIn(file);
      const body = {
        scenarios: bodiesOf(entries),
        suite_id: values.number('suite_id'),
        append: true,
      };
      const reply = await request
        .perform('importScenarios', { ...agentIn(request), body })
        .catch((error: unknown) => {
          throw error instanceof Refusal
            ? new FieldRefusal(error.status, error.field, withFileLocation(error.message, entries))
            : error;
        });
      return {
        notice: `${describeImport(reply)} ${file.note ?? ''}`,
        to: pathOf(request, '/scenarios'),
      };
    },
  },
};
