// Writes a finding for each scenario whose behaviour changed: its title, causes and evidence.
import { isAtLeast, SEVERITIES, type Severity } from '../../schema/config/config.js';
import { showValue } from '../../schema/json/json.js';
import { anchorOf, type Case, type Cause, type Finding } from '../../schema/review.js';
import {
  describeCheck,
  describeFailures,
  isPass,
  type ToolCall,
  type Trace,
} from '../../schema/trace.js';
import { clip, count, oneLine } from '../../text/phrases.js';
import { behavesAlike } from './behaviour.js';
import { callChange, type CallChange } from './call-change.js';
import { cause, checkCause, crashCause, rankOfCause } from './causes.js';
import { type Comparison, leastSeverity } from './compare.js';
import { LAST_REPLY, row } from './difference-row.js';
import { failedChecks, hasFailed, isBan, isUnjudged } from './failed-checks.js';
import { findFailingCall } from './failing-call.js';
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

/** One finding for each scenario whose behaviour changed, worst first. */
export function findingsOf(
  comparisons: Comparison[],
  ratings: ReadonlyMap<CaseRecord, Rating>,
): Finding[] {
  const changes = new Map(comparisons.map(({ case: each }) => [each.case_id, each.change]));
  const changeRank = ({ case_id: name }: Finding) =>
    CHANGE_ORDER.indexOf(changes.get(name) ?? 'excluded');
  return comparisons
    .flatMap((comparison) => {
      const rating = ratings.get(comparison.record);
      const shownTraces = rating?.shownTraces ?? comparison.shownTraces;
      if (!shownTraces) return [];
      const { base, head } = shownTraces;
      if (behavesAlike(base, head)) return [];
      if (!comparison.confirmed && differsOnlyInUnjudgedChecks(base, head)) return [];
      const finding = findingOf(comparison.case, base, head, comparison.confirmed);
      return rating?.opinion.quotes ? withOpinion(finding, rating, comparison) : finding;
    })
    .sort(
      (one, other) =>
        Number(isProvenBan(other)) - Number(isProvenBan(one)) ||
        SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) ||
        Number(other.confirmed) - Number(one.confirmed) ||
        changeRank(one) - changeRank(other) ||
        rankOfCause(one.causes?.[0]) - rankOfCause(other.causes?.[0]),
    );
}

function isProvenBan({ confirmed, severity, causes }: Finding): boolean {
  return confirmed && severity !== 'nit' && causes?.[0]?.kind === 'ban';
}

/** A judge that answered for only one side says nothing about the agent. */
function differsOnlyInUnjudgedChecks(base: Trace, head: Trace): boolean {
  const ranOnBoth = (_: unknown, index: number) =>
    [base, head].every(({ checks }) => checks[index]?.result !== 'not_run');
  const comparable = (trace: Trace) => ({ ...trace, checks: trace.checks.filter(ranOnBoth) });
  return behavesAlike(comparable(base), comparable(head));
}

/** Adds the reviewer's title and rationale. The facts from the traces stay, whatever it says. */
function withOpinion(
  finding: Finding,
  { opinion }: Rating,
  { case: each, cleared }: Comparison,
): Finding {
  const least = leastSeverity(each);
  const didNotReproduce = cleared && opinion.severity !== 'nit';
  return {
    ...finding,
    by_model: true,
    severity: !didNotReproduce && isAtLeast(opinion.severity, least) ? opinion.severity : least,
    title: clip(oneLine(opinion.title), LONGEST_TITLE) || finding.title,
    rationale: [
      `The reviewer says: ${clip(oneLine(opinion.rationale), LONGEST_RATIONALE)}`,
      ...(didNotReproduce
        ? [`It rated this ${opinion.severity}, but the change did not reproduce.`]
        : []),
      finding.rationale,
    ].join('\n'),
    evidence:
      opinion.quotes === 'head' ? clip(opinion.evidence, LONGEST_EVIDENCE) : finding.evidence,
  };
}

function findingOf(each: Case, base: Trace, head: Trace, confirmed: boolean): Finding {
  const world = worldDifferences(base, head);
  const [worst] = failedChecks(head, base);
  const failing = worst && findFailingCall(worst, base, head)?.call;
  // The call that failed a check, or a write that changed the world, explains more than an earlier read.
  const isTelling = (call: ToolCall) =>
    call.name === failing?.name || (world.length > 0 && call.changed_world);
  const calls = callChange(base, head, isTelling, failing) ?? callChange(base, head, () => true);
  const { title, causes } = diagnose(each, base, head, calls, world.length > 0);

  const differences = [...(calls?.rows ?? []), ...world.slice(0, MOST_WORLD_ROWS)];
  const [baseReply, headReply] = [lastReply(base), lastReply(head)];
  if (world.length === 0 && baseReply !== headReply) {
    differences.push(row(LAST_REPLY, oneLine(baseReply) || 'none', oneLine(headReply) || 'none'));
  }
  const hidden = world.length - MOST_WORLD_ROWS;
  return {
    case_id: each.case_id,
    severity: severityOf(each, world.length > 0),
    confirmed,
    by_model: false,
    title: clip(oneLine(title), LONGEST_TITLE),
    causes,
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

/** Names the worst thing that head does and base does not. */
function diagnose(
  each: Case,
  base: Trace,
  head: Trace,
  calls: CallChange | undefined,
  worldDiffers: boolean,
): { title: string; causes: Cause[] } {
  const newlyFailed = failedChecks(head, base);
  const [worst] = newlyFailed;
  const violation = newlyFailed.find(({ name }) => each.new_violations.includes(name));
  const byCheck = (check = worst) => (check ? [checkCause(each, check, head)] : []);
  const byCall = calls ? [cause('call', `head ${calls.pattern}`)] : [];
  const plain = (title: string) => ({ title, causes: [cause('other', title)] });

  if (violation)
    return {
      title: `head breaks a constraint: ${describeCheck(violation)}`,
      causes: byCheck(violation),
    };
  if (head.agent_error !== undefined && base.agent_error === undefined)
    return { title: `head ${head.agent_error}`, causes: [crashCause(head.agent_error)] };
  if (isPass(head) && hasFailed(base))
    return plain(
      calls && worldDiffers ? `head passes, and ${calls.summary}` : 'head passes where base fails',
    );
  if (worst && isBan(worst))
    return { title: `head breaks a ban: ${describeCheck(worst)}`, causes: byCheck() };
  if (calls && (worldDiffers || !worst))
    return { title: `head ${calls.summary}`, causes: [...byCall, ...byCheck()] };
  if (worst) return { title: describeCheck(worst), causes: [...byCheck(), ...byCall] };
  return plain(worldDiffers ? 'head leaves the world different' : 'head fails in another way');
}

/** The lines of a rationale that repeat the failed checks, worst first. */
export function failureLines(base: Trace, head: Trace): string[] {
  return hasFailed(head)
    ? describeFailures({ ...head, checks: failedChecks(head) }).map(
        (line) => `Head fails — ${line}`,
      )
    : describeFailures(base).map((line) => `Base fails — ${line}`);
}

function rationaleOf(base: Trace, head: Trace): string[] {
  const lines = failureLines(base, head);
  if (hasFailed(head) && hasFailed(base)) return [...lines, 'Base fails too.'];
  if (lines.length > 0) return lines;
  return [
    [base, head].some(isUnjudged) ? 'Both sides pass the checks that ran.' : 'Both sides pass.',
  ];
}

/** A call that the tool proxy refuses, say after an argument was renamed, usually explains the later failures. */
function refusalOf(base: Trace, head: Trace): string[] {
  const refused = ({ tool_calls: calls }: Trace) => calls.find(({ via }) => via === 'refused');
  const call = refused(base) ? undefined : refused(head);
  return call
    ? [
        `Head's call of ${call.name} was refused: ${clip(showValue(call.response), LONGEST_EVIDENCE)}`,
      ]
    : [];
}

/** Head's reply in the turn where its calls differ, or what it printed before it crashed. */
function evidenceOf(head: Trace, turn: number | undefined): string {
  if (head.agent_error !== undefined) return head.log ?? '';
  return clip(head.turns[turn ?? -1]?.reply ?? lastReply(head), LONGEST_EVIDENCE);
}

function lastReply({ turns }: Trace): string {
  return turns.at(-1)?.reply ?? '';
}
