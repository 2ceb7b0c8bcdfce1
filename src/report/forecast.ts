// Prints what a review would run, without running it.
import type { Forecast } from '../review/plan/forecast.js';
import { awaitingAcceptance } from '../schema/review.js';
import { align } from '../text/columns.js';
import { clip, count, formatNumber, oneLine } from '../text/phrases.js';
import { logSafe } from '../text/terminal.js';
import { describeCommits, describeGate } from './wording.js';

export function renderForecast(plan: Forecast): string {
  const cell = ({ run, stored }: Forecast['cases'][number]['head']) =>
    [run > 0 && `run ${run}`, stored > 0 && `reuse ${stored}`].filter(Boolean).join(', ');
  const models = Object.entries(plan.models).map(([role, id]) => `${role} ${id}`);
  const lines = [
    `${describeCommits(plan)} · suite ${plan.suite}`,
    `gate: ${describeGate(plan.gate, plan.base_sha === null)}`,
    ...Object.entries(plan.setups).map(([setting, command]) => `${setting}: ${oneLine(command)}`),
    ...(models.length > 0 ? [`models: ${models.join(', ')}`] : []),
    '',
    ...align([
      ['scenario', 'base', 'head', ''],
      ...plan.cases.map((each) => [
        clip(oneLine(each.case_id), 48),
        cell(each.base),
        cell(each.head),
        each.gates ? '' : 'cannot block',
      ]),
    ]),
    '',
    ...plan.notes.map((note) => `NOTE: ${oneLine(note)}`),
    ...awaitingAcceptance(plan).map((what) => `NEEDS ACCEPTANCE: head ${oneLine(what)}`),
    `${count(plan.trials, 'trial')} would run, and more to confirm any new failure. The cap is ${formatNumber(plan.max_trials)}.`,
  ];
  return logSafe(
    `Dystopic — plan (nothing has run)\n${lines.map((line) => `  ${line}`.trimEnd()).join('\n')}\n`,
  );
}
