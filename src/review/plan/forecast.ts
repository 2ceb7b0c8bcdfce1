import { rolesIn } from '../../schema/harness.js';
import type { ReviewRequest, Subject } from '../../schema/request.js';
import type { SideName } from '../../schema/trial.js';
import { isGating, type Plan } from './plan.js';
import { openRecords } from './record.js';
import { unstoredTrials } from './screen.js';

type Trials = Record<'run' | 'stored', number>;

/** The trials that a review would start with, before any result calls for more. */
export interface Forecast extends Subject {
  cases: ({ case_id: string; gates: boolean } & Record<SideName, Trials>)[];
  trials: number;
  max_trials: number;
  /** The commands that would run, by the setting that names each. */
  setups: Record<string, string>;
  /** The models that would be asked, by role. */
  models: Record<string, string>;
  notes: string[];
}

export function forecast(plan: Plan, { base, head, cases }: ReviewRequest): Forecast {
  const records = openRecords(plan);
  const rows = records.map((record) => {
    const toRun = unstoredTrials(plan, [record]);
    const on = (side: SideName): Trials => ({
      run: toRun.filter((planned) => planned.side === side).length,
      stored: side === 'base' && record.base === record.head ? 0 : record[side].stored.length,
    });
    const onHead = on('head');
    if (record.wantsPreview && record.preview.stored.length === 0) onHead.run++;
    return { case_id: record.name, gates: isGating(record), base: on('base'), head: onHead };
  });
  const runs = (side: SideName) => rows.reduce((total, row) => total + row[side].run, 0);
  const trials = runs('base') + runs('head');
  const { harness } = head;
  const roles = new Set(cases.flatMap(({ scenario }) => rolesIn(harness, scenario)));
  if (base && !plan.equalSides) roles.add('reviewer');
  const setups = {
    'agent.setup on base': runs('base') > 0 && base?.recipe.setup,
    'agent.setup on head': runs('head') > 0 && head.recipe.setup,
    harness_setup: trials > 0 && harness.code.size > 0 && harness.source.setup,
  };
  return {
    ...plan.subject,
    cases: rows,
    trials,
    max_trials: plan.maxTrials,
    setups: present(Object.entries(setups)),
    models: present([...roles].map((role) => [role, harness.models[role]?.id])),
    notes: [
      ...plan.notes,
      ...(plan.equalSides ? ['Base and head have the same content, so only head runs.'] : []),
    ],
  };
}

function present(entries: [string, string | false | undefined][]): Record<string, string> {
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
}
