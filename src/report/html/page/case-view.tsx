import { useEffect, useMemo, useState } from 'preact/hooks';
import { type SideName, SIDES } from '../../../schema/trial.js';
import { Conversation, Excerpt } from './conversation.js';
import type { LoadTraces, PageCase, Traces, TrialState } from './data.js';
import { Checks, TrialFacts, WorldChanges } from './outcomes.js';
import { align } from './steps.js';

export const CASE_TITLE_ID = 'case-title';

export function CaseView({ each, loadTraces }: { each: PageCase; loadTraces?: LoadTraces }) {
  const [traces, setTraces] = useState<Traces | 'unreadable'>();
  const [chosen, setChosen] = useState(each.shown);
  useEffect(() => {
    loadTraces?.(each.index).then(setTraces, () => setTraces('unreadable'));
  }, [each, loadTraces]);
  const sides = SIDES.filter((side) => each.trials[side].length > 0);
  const { finding } = each;
  return (
    <article>
      <a class="back" href="#cases">
        ← All scenarios
      </a>
      <h2 id={CASE_TITLE_ID} tabIndex={-1}>
        <bdi>{each.name}</bdi> <span class={`tag ${each.tone}`}>{each.label}</span>
      </h2>
      <p class="quiet">
        {[each.location, finding && `severity: ${finding.severity}`].filter(Boolean).join(' · ')}
      </p>
      {finding && (
        <div class={`finding ${each.tone}`}>
          <p>
            <strong>{finding.title}</strong>
          </p>
          {finding.rationale && <p class="text">{finding.rationale}</p>}
        </div>
      )}
      {each.remarks.map((remark) => (
        <p>{remark}</p>
      ))}
      <div class="trials">
        {sides.map((side) => (
          <TrialPicker
            side={side}
            trials={each.trials[side]}
            chosen={chosen[side]}
            choose={(trial) => setChosen({ ...chosen, [side]: trial })}
          />
        ))}
      </div>
      <noscript>Turn on JavaScript to see the trials.</noscript>
      {traces === 'unreadable' ? (
        <p role="alert">
          The trials cannot be read. The file may be incomplete; download it again.
        </p>
      ) : (
        traces &&
        sides.length > 0 && (
          <Comparison criteria={each.criteria} traces={traces} chosen={chosen} sides={sides} />
        )
      )}
    </article>
  );
}

interface PickerProps {
  side: SideName;
  trials: TrialState[];
  chosen: number;
  choose: (trial: number) => void;
}

const STATES = { pass: 'passed', fail: 'failed', unjudged: 'not judged' };

function TrialPicker({ side, trials, chosen, choose }: PickerProps) {
  const tally = (wanted: TrialState) => trials.filter((state) => state === wanted).length;
  const unjudged = tally('unjudged');
  const results = [
    unjudged < trials.length && `${tally('pass')}/${trials.length} passed`,
    unjudged > 0 && `${unjudged} not judged`,
  ];
  return (
    <div role="radiogroup" aria-label={`Trials of ${side}`}>
      <span class="speaker">{side}</span>
      <span class="tally">{results.filter(Boolean).join(', ')}</span>
      {trials.map((state, trial) => {
        const label = `Trial ${trial + 1}, ${STATES[state]}`;
        return (
          <input
            type="radio"
            class={`dot ${state}`}
            name={side}
            aria-label={label}
            title={label}
            checked={trial === chosen}
            onChange={() => choose(trial)}
          />
        );
      })}
    </div>
  );
}

interface ComparisonProps {
  traces: Traces;
  criteria: string[];
  chosen: PageCase['shown'];
  sides: SideName[];
}

function Comparison({ traces, criteria, chosen, sides }: ComparisonProps) {
  const shown = { base: traces.base[chosen.base], head: traces.head[chosen.head] };
  const alignment = useMemo(() => align(shown.base, shown.head), [shown.base, shown.head]);
  return (
    <>
      <Excerpt alignment={alignment} sides={sides} />
      <Checks criteria={criteria} shown={shown} sides={sides} />
      <WorldChanges shown={shown} sides={sides} />
      <Conversation alignment={alignment} sides={sides} />
      <TrialFacts shown={shown} sides={sides} />
    </>
  );
}
