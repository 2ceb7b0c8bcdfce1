// Decides which failures are the pull request's doing.
import { isAtLeast } from '../schema/config/config.js';
import type { Case, Finding, Review } from '../schema/review.js';

/** Whether a scenario counts against head: it got worse, or it fails under a rule that ignores base. */
export function isAtFault(review: Review, each: Case, finding?: Finding): boolean {
  if (each.xfail || review.status === 'pass') return false;
  if (each.change === 'regressed' || each.new_violations.length > 0) return true;
  if (finding?.confirmed && isAtLeast(finding.severity, review.gate.block_on_reviewer_severity))
    return true;
  const ignoresBase = review.head_only || each.origin === 'edited' || mayBlockOnHeadAlone(review);
  return each.failure !== null && each.origin !== 'new' && ignoresBase;
}

/** Whether the block may come from a gate rule that looks only at head. */
function mayBlockOnHeadAlone({ status, gate }: Review): boolean {
  const { block_on_min_pass_rate: floor, block_on_scorers: scorers } = gate;
  return status === 'blocked' && (floor !== undefined || scorers.length > 0);
}

/** The failures on head that may explain a verdict and that no finding describes. */
export function unexplainedFailures(review: Review): Case[] {
  const explained = new Set(
    review.findings.filter(({ severity }) => severity !== 'nit').map((finding) => finding.case_id),
  );
  const ignoresBase = mayBlockOnHeadAlone(review);
  return review.cases.filter(
    (each) =>
      each.failure !== null &&
      !each.xfail &&
      !explained.has(each.case_id) &&
      (ignoresBase || each.base.trials === 0 || each.change === 'inconclusive'),
  );
}
