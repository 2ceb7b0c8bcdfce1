import { isAtLeast } from '../schema/config/config.js';
import type { Case, Finding, Review } from '../schema/review.js';

/** Whether head has to answer for a case: it got worse, or it fails where no base can excuse it. */
export function isAtFault(review: Review, each: Case, finding?: Finding): boolean {
  if (each.xfail || review.status === 'pass') return false;
  if (each.change === 'regressed' || each.new_violations.length > 0) return true;
  if (finding?.confirmed && isAtLeast(finding.severity, review.gate.block_on_reviewer_severity))
    return true;
  const isUnexcused = review.head_only || each.origin === 'edited' || mayBlockAlone(review);
  return each.failure !== null && each.origin !== 'new' && isUnexcused;
}

/** Whether what blocks may be a tier that looks at head alone. */
function mayBlockAlone({ status, gate }: Review): boolean {
  const { block_on_min_pass_rate: floor, block_on_scorers: scorers } = gate;
  return status === 'blocked' && (floor !== undefined || scorers.length > 0);
}

/** The failures on head that may explain a verdict and that no finding describes. */
export function unexplainedFailures(review: Review): Case[] {
  const explained = new Set(
    review.findings.filter(({ severity }) => severity !== 'nit').map((finding) => finding.case_id),
  );
  const absolute = mayBlockAlone(review);
  return review.cases.filter(
    (each) =>
      each.failure !== null &&
      !each.xfail &&
      !explained.has(each.case_id) &&
      (absolute || each.base.trials === 0 || each.change === 'inconclusive'),
  );
}
