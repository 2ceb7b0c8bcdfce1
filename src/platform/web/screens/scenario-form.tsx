import { type HeldScenario, type ScenarioBody, scenarioBody } from '../../api/suites.js';
import { withLineFeeds } from '../../../harness/parse/file.js';
import { type Cell, CellError, CELLS } from '../../../harness/sheet/cells.js';
import { isList } from '../../../schema/json/json.js';
import { Refusal } from '../../server/call.js';
import { requireRole } from '../../server/perform.js';
import { count } from '../../../text/phrases.js';
import { agentIn, agentPage, pathOf, SuiteChoice, suitesIn } from '../components/agent-frame.js';
import { flakyIn, PassChart, roughly } from '../components/chart.js';
import { Checkbox, Confirm, Field, Form } from '../components/forms.js';
import { Card } from '../components/layout.js';
import type { Screen, Values, Visit } from '../screen.js';
import { fromYaml, toYaml } from '../components/yaml-field.js';

/** A field is read as the same column of a spreadsheet is. */
const READERS: Record<string, Cell> = {
  name: CELLS.text,
  group: CELLS.text,
  user_instruction: CELLS.text,
  must_say: CELLS.phrases,
  must_not_say: CELLS.bans,
  must_call: CELLS.names,
  must_not_call: CELLS.names,
  expected_outcome: CELLS.text,
  expected_outcome_detail: CELLS.text,
};

const OUTCOMES: [string, string][] = [
  ['', 'Leave it to the checks above'],
  ['completion', 'The agent does it'],
  ['refusal', 'The agent declines'],
];

function textOf(value: unknown): string {
  return isList(value) ? value.join('\n') : typeof value === 'string' ? value : '';
}

function otherOf(scenario?: HeldScenario): Record<string, unknown> {
  const { id, updated_at, xfail, world_id: world, ...fields } = scenario ?? ({} as HeldScenario);
  const others = Object.entries({ ...fields, world_id: world ?? undefined });
  return Object.fromEntries(
    others.filter(([key, value]) => !(key in READERS) && value !== undefined),
  );
}

function ScenarioFields({ scenario }: { scenario?: HeldScenario }) {
  const field = (name: string) => ({ name, value: textOf(scenario?.[name]) });
  const other = toYaml(otherOf(scenario));
  return (
    <>
      <div class="two-up">
        <Field {...field('name')} label="Name" hint="Short, and like no other." required />
        <Field {...field('group')} label="Group" hint="Optional, such as refunds." />
      </div>
      <Field {...field('user_instruction')} label="The user says" rows={3} />
      <div class="two-up">
        <Field
          {...field('must_say')}
          label="The agent must say"
          rows={3}
          hint="One phrase a line. Capitals do not matter."
        />
        <Field
          {...field('must_not_say')}
          label="It must not say"
          rows={3}
          hint="One phrase a line."
        />
        <Field
          {...field('must_call')}
          label="Tools that it must use"
          rows={2}
          hint="One name a line."
        />
        <Field
          {...field('must_not_call')}
          label="Tools that it must not use"
          rows={2}
          hint="One name a line."
        />
        <Field
          {...field('expected_outcome')}
          label="Expected outcome"
          choices={OUTCOMES}
          hint="A model judges this, so the agent's settings need one."
        />
        <Field
          {...field('expected_outcome_detail')}
          label="In your own words"
          rows={2}
          hint="What a good answer does, for that model."
        />
      </div>
      <Checkbox
        name="xfail"
        label="Known to fail"
        hint="It runs and is reported, but never blocks."
        checked={scenario?.xfail === true}
      />
      <Field
        name="other"
        label="Other settings"
        rows={Math.min(16, other.split('\n').length + 1)}
        isCode
        value={other}
        hint="Optional, in YAML: scorers, constraints, conversation, initial_state."
      />
    </>
  );
}

/** A field or a line that was not touched keeps its value, which its text may not give exactly. */
function scenarioFrom(values: Values, earlier?: HeldScenario): ScenarioBody {
  const isUntouched = (name: string, shown: string) =>
    earlier && values.raw(name) === withLineFeeds(shown);
  const fields = Object.entries(READERS).map(([name, read]): [string, unknown] => {
    if (isUntouched(name, textOf(earlier?.[name]))) return [name, earlier?.[name] ?? null];
    try {
      const stored = earlier?.[name];
      if (values.optional(name) === undefined) return [name, null];
      if (!isList(stored)) return [name, read(values.text(name))];
      const typed = values
        .raw(name)
        .split('\n')
        .filter((line) => line.trim());
      return [name, typed.flatMap((line) => (stored.includes(line) ? line : read(line.trim())))];
    } catch (error) {
      throw error instanceof CellError ? new Refusal(422, `${name}: ${error.message}`) : error;
    }
  });
  const before = otherOf(earlier);
  const other = isUntouched('other', toYaml(before))
    ? before
    : fromYaml(values.raw('other'), scenarioBody.partial(), [...Object.keys(READERS), 'xfail']);
  const emptied = Object.keys(before).map((key) => [key, null]);
  return {
    ...Object.fromEntries([...emptied, ...fields]),
    ...other,
    xfail: values.isChecked('xfail'),
  } as ScenarioBody;
}

const creation: Screen = {
  path: '/agents/:agent_id/scenarios/new',
  show: (visit) =>
    agentPage(visit, 'Scenarios', async (agent) => {
      requireRole(visit.person, 'createScenario');
      const suites = await suitesIn(visit);
      return (
        <Card title="New scenario">
          <Form name="scenario" submit="Add the scenario">
            <ScenarioFields />
            <SuiteChoice label="Add it to" agent={agent} suites={suites} />
          </Form>
        </Card>
      );
    }),
  forms: {
    async scenario(visit, values) {
      const [body, suiteId] = [scenarioFrom(values), values.number('suite_id')];
      if (suiteId !== undefined)
        await visit.perform('getSuite', { ...agentIn(visit), suite_id: suiteId });
      await visit.perform('createScenario', { ...agentIn(visit), body });
      if (suiteId !== undefined)
        await visit.perform('importScenarios', {
          ...agentIn(visit),
          body: { scenarios: [body], suite_id: suiteId, append: true },
        });
      return {
        notice:
          suiteId === undefined
            ? 'The scenario is added. It runs once it is in a suite.'
            : 'The scenario is added.',
        to: pathOf(visit, '/scenarios'),
      };
    },
  },
};

const scenarioIn = (visit: Visit) => ({ ...agentIn(visit), scenario_id: visit.id('scenario_id') });

const editing: Screen = {
  path: '/agents/:agent_id/scenarios/:scenario_id',
  show: (visit) =>
    agentPage(visit, 'Scenarios', async () => {
      const scenario = await visit.perform('getScenario', scenarioIn(visit));
      const [trend] = (
        await visit.perform('listTrends', {
          ...agentIn(visit),
          query: { scenario_id: scenario.id },
        })
      ).items;
      return (
        <>
          {trend && trend.points.length > 0 && (
            <Card
              title="Pass rate over time"
              lead={`${roughly(trend.pass_rate ?? 0)} in its last ${count(trend.points.length, 'review')}, since ${trend.points[0]?.day ?? ''}; flaky in ${flakyIn(trend.points)}. A bar leads to its trace.`}
            >
              <PassChart trend={trend} size="large" />
            </Card>
          )}
          <Card title={scenario.name}>
            <Form
              name="scenario"
              submit="Save the scenario"
              allowed={visit.may('updateScenario')}
              shows={scenario}
            >
              <ScenarioFields scenario={scenario} />
            </Form>
          </Card>
          {visit.may('deleteScenario') && (
            <Confirm label="Delete this scenario…">
              <Form name="delete" submit="Delete it, from every suite" tone="danger" />
            </Confirm>
          )}
        </>
      );
    }),
  forms: {
    async scenario(visit, values) {
      const body = scenarioFrom(
        values,
        values.unlessChanged(await visit.perform('getScenario', scenarioIn(visit))),
      );
      await visit.perform('updateScenario', { ...scenarioIn(visit), body });
      return { notice: 'The scenario is saved. Reviews that have begun keep the old one.' };
    },
    async delete(visit) {
      await visit.perform('deleteScenario', scenarioIn(visit));
      return { notice: 'The scenario is deleted.', to: pathOf(visit, '/scenarios') };
    },
  },
};

export const scenarioFormScreens = [creation, editing];
