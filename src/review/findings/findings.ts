import { isAtLeast, SEVERITIES, type Severity } from '../../schema/config/config.js';
import { showValue } from '../../schema/json/json.js';
import { anchorOf, type Case, type Finding } from '../../schema/review.js';
import { describeCheck, describeFailures, isPass, type Trace } from '../../schema/trace.js';
import { clip, count, oneLine } from '../../text/phrases.js';
import { behavesAlike } from './behaviour.js';
import { callChange, type CallChange } from './call-change.js';
import { type Comparison, leastSeverity } from './compare.js';
import { row } from './difference-row.js';
import type { Rating } from './ratings.js';
import type { CaseRecord } from '../plan/record.js';
import { worldDifferences } from './world-change.js';

const MOST_WORLD_ROWS = 3;
const LONGEST_TITLE = 160;
const LONGEST_EVIDENCE = 500;
const LONGEST_RATIONALE = 400;

/** Among findings of one severity, bad news comes first. */
const CHANGE_ORDER: Case['change'][] = [
  'regressed',
  'inconclusive',
  'flaky',
  'improved',
  'unchanged',
  'excluded',
];

/** One finding for each case whose behaviour changed, worst first. */
export function findingsOf(
  comparisons: Comparison[],
  ratings: ReadonlyMap<CaseRecord, Rating>,
): Finding[] {
  return comparisons
    .toSorted(
      (one, other) =>
        CHANGE_ORDER.indexOf(one.case.change) - CHANGE_ORDER.indexOf(other.case.change),
    )
    .flatMap((comparison) => {
      const rating = ratings.get(comparison.record);
      const shownTraces = rating?.shownTraces ?? comparison.shownTraces;
      if (!shownTraces || behavesAlike(shownTraces.base, shownTraces.head)) return [];
      const finding = findingOf(
        comparison.case,
        shownTraces.base,
        shownTraces.head,
        comparison.confirmed,
      );
      return rating?.opinion.quotes ? narrated(finding, rating, comparison) : finding;
    })
    .sort(
      (one, other) =>
        SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) ||
        Number(other.confirmed) - Number(one.confirmed),
    );
}

/** The reviewer's words go before those from the traces, which it cannot take back. */
function narrated(
  finding: Finding,
  { opinion }: Rating,
  { case: each, cleared }: Comparison,
): Finding {
  const least = leastSeverity(each);
  const isFluke = cleared && opinion.severity !== 'nit';
  return {
    ...finding,
    by_model: true,
    severity: !isFluke && isAtLeast(opinion.severity, least) ? opinion.severity : least,
    title: clip(oneLine(opinion.title), LONGEST_TITLE) || finding.title,
    rationale: [
      `The reviewer says: ${clip(oneLine(opinion.rationale), LONGEST_RATIONALE)}`,
      ...(isFluke ? [`It rated this ${opinion.severity}, but the change did not reproduce.`] : []),
      finding.rationale,
    ].join('\n'),
    evidence:
      opinion.quotes === 'head' ? clip(opinion.evidence, LONGEST_EVIDENCE) : finding.evidence,
  };
}

function findingOf(each: Case, base: Trace, head: Trace, confirmed: boolean): Finding {
  const world = worldDifferences(base, head);
  // Where the worlds differ, the write that did it explains more than an earlier read.
  const calls =
    (world.length > 0 ? callChange(base, head, (call) => call.changed_world) : undefined) ??
    callChange(base, head, () => true);

  const differences = [...(calls?.rows ?? []), ...world.slice(0, MOST_WORLD_ROWS)];
  const [baseReply, headReply] = [lastReply(base), lastReply(head)];
  if (world.length === 0 && baseReply !== headReply) {
    differences.push(row('last reply', oneLine(baseReply) || 'none', oneLine(headReply) || 'none'));
  }
  const hidden = world.length - MOST_WORLD_ROWS;
  return {
    case_id: each.case_id,
    severity: severityOf(each, world.length > 0),
    confirmed,
    by_model: false,
    title: clip(oneLine(titleOf(each, base, head, calls, world.length > 0)), LONGEST_TITLE),
    rationale: [
      ...rationaleOf(base, head),
      ...refusalOf(base, head),
      ...(hidden > 0 ? [`The worlds differ in ${count(world.length, 'place')}.`] : []),
    ].join('\n'),
    evidence: evidenceOf(head, world.length > 0 ? calls?.turn : undefined),
    differences,
    trials: {
      base: Math.max(0, each.traces.base.indexOf(base)),
      head: Math.max(0, each.traces.head.indexOf(head)),
    },
    deep_link: anchorOf(each.case_id),
  };
}

function severityOf(each: Case, worldDiffers: boolean): Severity {
  return each.change === 'regressed' && worldDiffers ? 'critical' : leastSeverity(each);
}

function titleOf(
  each: Case,
  base: Trace,
  head: Trace,
  calls: CallChange | undefined,
  worldDiffers: boolean,
): string {
  const newlyFailed = head.checks.filter(
    ({ result }, index) => result === 'fail' && base.checks[index]?.result !== 'fail',
  );
  const [violation] = newlyFailed.filter(({ name }) => each.new_violations.includes(name));

  if (head.agent_error !== undefined && base.agent_error === undefined)
    return `head ${head.agent_error}`;
  if (violation) return `head breaks a constraint: ${describeCheck(violation)}`;
  if (isPass(head) && !isPass(base))
    return calls && worldDiffers
      ? `head passes, and ${calls.summary}`
      : 'head passes where base fails';
  if (calls && (worldDiffers || newlyFailed.length === 0)) return `head ${calls.summary}`;
  if (newlyFailed[0]) return describeCheck(newlyFailed[0]);
  return worldDiffers ? 'head leaves the world different' : 'head fails in another way';
}

function rationaleOf(base: Trace, head: Trace): string[] {
  const [onBase, onHead] = [describeFailures(base), describeFailures(head)];
  if (onHead.length > 0)
    return [
      ...onHead.map((line) => `Head fails — ${line}`),
      ...(onBase.length > 0 ? ['Base fails too.'] : []),
    ];
  return onBase.length > 0 ? onBase.map((line) => `Base fails — ${line}`) : ['Both sides pass.'];
}

/** A call that the harness turns away, as after an argument is renamed, explains all that follows. */
function refusalOf(base: Trace, head: Trace): string[] {
  const refused = ({ tool_calls: calls }: Trace) => calls.find(({ via }) => via === 'refused');
  const call = refused(base) ? undefined : refused(head);
  return call
    ? [
        `Head's call of ${call.name} was refused: ${clip(showValue(call.response), LONGEST_EVIDENCE)}`,
      ]
    : [];
}

/** What head said when it went its own way, or what it printed before it failed. */
function evidenceOf(head: Trace, turn: number | undefined): string {
  if (head.agent_error !== undefined) return head.log ?? '';
  return clip(head.turns[turn ?? -1]?.reply ?? lastReply(head), LONGEST_EVIDENCE);
}

function lastReply({ turns }: Trace): string {
  return turns.at(-1)?.reply ?? '';
}
