import type { Agent } from '../../api/agents.js';
import { describeGate } from '../../../report/wording.js';
import { gateSchema, isAdvisory, type Severity } from '../../../schema/config/config.js';
import { FieldRefusal } from '../../server/call.js';
import { requireRole } from '../../server/perform.js';
import { lines } from '../../../text/phrases.js';
import { agentIn } from './agent-frame.js';
import { Checkbox, Field, Form } from './forms.js';
import { Card } from './layout.js';
import type { FormResult, FormValues, PageRequest } from '../screen.js';

const SEVERITY_CHOICES: [string, string][] = [
  ['', 'Never'],
  ['critical', 'Critical'],
  ['warning', 'Warning or critical'],
  ['nit', 'Any change in behaviour'],
];

export function GateCard({ request, agent }: { request: PageRequest; agent: Agent }) {
  const gate = gateSchema.parse(agent.gate_config ?? {});
  const floor = gate.block_on_min_pass_rate;
  const allowed = request.may('setGate');
  return (
    <Card
      title="Gate"
      lead={`${isAdvisory(gate) ? 'It only reports, and blocks nothing' : `It ${describeGate(gate, false)}`}.${allowed ? '' : ' Only an admin can change it.'}`}
    >
      <Form name="gate" submit="Save the gate" allowed={allowed} shows={agent.gate_config}>
        <Checkbox
          name="block_on_regression"
          label="Block a regression"
          hint="A scenario passes on base and keeps failing on head."
          checked={gate.block_on_regression}
        />
        <Checkbox
          name="block_on_constraint"
          label="Block a newly broken constraint"
          checked={gate.block_on_constraint}
        />
        <Field
          name="block_on_min_pass_rate"
          label="Lowest pass rate"
          hint="In percent, such as 80. Empty for none."
          value={floor && Number((floor * 100).toPrecision(12))}
        />
        <Field
          name="block_on_reviewer_severity"
          label="Block on a finding"
          choices={SEVERITY_CHOICES}
          value={gate.block_on_reviewer_severity}
        />
        <Field
          name="block_on_scorers"
          label="Scorers that must always pass"
          hint="One name per line."
          rows={2}
          value={gate.block_on_scorers.join('\n')}
        />
        <Checkbox
          name="confirm"
          label="Run a failure again before it blocks"
          hint="Without this, a flaky agent blocks harmless changes."
          checked={gate.confirm}
        />
      </Form>
    </Card>
  );
}

/**
 * Parses a percentage. Rejects values such as 0.8, which probably means 80% but would never block
 * as 0.8%.
 */
function rateOf(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const percent = Number(/^(\d+(?:[.,]\d+)?) ?%?$/.exec(typed)?.[1]?.replace(',', '.'));
  if (percent === 0 || (percent > 1 && percent <= 100))
    return Number((percent / 100).toPrecision(12));
  throw new FieldRefusal(
    422,
    'block_on_min_pass_rate',
    'block_on_min_pass_rate must be a percentage above 1 and up to 100, such as 80.',
  );
}

export async function saveGate(request: PageRequest, values: FormValues): Promise<FormResult> {
  requireRole(request.person, 'setGate');
  values.unlessChanged((await request.perform('getGate', agentIn(request))).gate_config);
  const body = {
    block_on_regression: values.isChecked('block_on_regression'),
    block_on_constraint: values.isChecked('block_on_constraint'),
    block_on_min_pass_rate: rateOf(values.optional('block_on_min_pass_rate')),
    block_on_reviewer_severity: values.optional('block_on_reviewer_severity') as
      Severity | undefined,
    block_on_scorers: lines([values.text('block_on_scorers')]),
    confirm: values.isChecked('confirm'),
  };
  await request.perform('setGate', { ...agentIn(request), body });
  return { notice: 'The gate is saved.' };
}
