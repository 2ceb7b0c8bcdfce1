import { type HeldScenario, type ScenarioBody, scenarioBody } from '../../api/suites.js';
import { withLineFeeds } from '../../../harness/parse/file.js';
import { type Cell, CellError, CELLS } from '../../../harness/sheet/cells.js';
import { isList } from '../../../schema/json/json.js';
import { FieldRefusal } from '../../server/call.js';
import { requireRole } from '../../server/perform.js';
import { count } from '../../../text/phrases.js';
import { agentIn, agentPage, pathOf, SuiteChoice, suitesIn } from '../components/agent-frame.js';
import { flakyIn, PassChart, roundedPercent } from '../components/chart.js';
import { Checkbox, Confirm, Field, Form } from '../components/forms.js';
import { Card } from '../components/layout.js';
import type { Screen, FormValues, PageRequest } from '../screen.js';
import { fromYaml, toYaml } from '../components/yaml-field.js';

/** Each form field is parsed like the spreadsheet column of the same name. */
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
        <Field
          {...field('name')}
          label="Name"
          hint="Short, and unique within this agent."
          required
        />
        <Field {...field('group')} label="Group" hint="Optional, such as refunds." />
      </div>
      <Field {...field('user_instruction')} label="The user says" rows={3} />
      <div class="two-up">
        <Field
          {...field('must_say')}
          label="The agent must say"
          rows={3}
          hint="One phrase per line. Capitals do not matter."
        />
        <Field
          {...field('must_not_say')}
          label="It must not say"
          rows={3}
          hint="One phrase per line."
        />
        <Field
          {...field('must_call')}
          label="Tools that it must use"
          rows={2}
          hint="One name per line."
        />
        <Field
          {...field('must_not_call')}
          label="Tools that it must not use"
          rows={2}
          hint="One name per line."
        />
        <Field
          {...field('expected_outcome')}
          label="Expected outcome"
          choices={OUTCOMES}
          hint="A model judges this, so the agent's settings must name a model."
        />
        <Field
          {...field('expected_outcome_detail')}
          label="In your own words"
          rows={2}
          hint="Tells the judging model what a good answer does."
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

/**
 * Unedited fields and lines keep their stored values, since parsing their text might alter them.
 */
function scenarioFrom(values: FormValues, earlier?: HeldScenario): ScenarioBody {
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
      throw error instanceof CellError
        ? new FieldRefusal(422, name, `${name}: ${error.message}`)
        : error;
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
  show: (request) =>
    agentPage(request, 'Scenarios', async (agent) => {
      requireRole(request.person, 'createScenario');
      const suites = await suitesIn(request);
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
    async scenario(request, values) {
      const [body, suiteId] = [scenarioFrom(values), values.number('suite_id')];
      if (suiteId !== undefined)
        await request.perform('getSuite', { ...agentIn(request), suite_id: suiteId });
      await request.perform('createScenario', { ...agentIn(request), body });
      if (suiteId !== undefined)
        await request.perform('importScenarios', {
          ...agentIn(request),
          body: { scenarios: [body], suite_id: suiteId, append: true },
        });
      return {
        notice:
          suiteId === undefined
            ? 'The scenario is added. It runs once it is in a suite.'
            : 'The scenario is added.',
        to: pathOf(request, '/scenarios'),
      };
    },
  },
};

const scenarioIn = (request: PageRequest) => ({
  ...agentIn(request),
  scenario_id: request.id('scenario_id'),
});

const editing: Screen = {
  path: '/agents/:agent_id/scenarios/:scenario_id',
  show: (request) =>
    agentPage(request, 'Scenarios', async () => {
      const scenario = await request.perform('getScenario', scenarioIn(request));
      const [trend] = (
        await request.perform('listTrends', {
          ...agentIn(request),
          query: { scenario_id: scenario.id },
        })
      ).items;
      return (
        <>
          {trend && trend.points.length > 0 && (
            <Card
              title="Pass rate over time"
              lead={`${roundedPercent(trend.pass_rate ?? 0)} in its last ${count(trend.points.length, 'review')}, since ${trend.points[0]?.day ?? ''}; flaky in ${flakyIn(trend.points)}. Click a bar to see its trace.`}
            >
              <PassChart trend={trend} size="large" />
            </Card>
          )}
          <Card title={scenario.name}>
            <Form
              name="scenario"
              submit="Save the scenario"
              allowed={request.may('updateScenario')}
              shows={scenario}
            >
              <ScenarioFields scenario={scenario} />
            </Form>
          </Card>
          {request.may('deleteScenario') && (
            <Confirm label="Delete this scenario…">
              <Form name="delete" submit="Delete it, from every suite" tone="danger" />
            </Confirm>
          )}
        </>
      );
    }),
  forms: {
    async scenario(request, values) {
      const body = scenarioFrom(
        values,
        values.unlessChanged(await request.perform('getScenario', scenarioIn(request))),
      );
      await request.perform('updateScenario', { ...scenarioIn(request), body });
      return { notice: 'The scenario is saved. Reviews that have begun keep the old one.' };
    },
    async delete(request) {
      await request.perform('deleteScenario', scenarioIn(request));
      return { notice: 'The scenario is deleted.', to: pathOf(request, '/scenarios') };
    },
  },
};

export const scenarioFormScreens = [creation, editing];
