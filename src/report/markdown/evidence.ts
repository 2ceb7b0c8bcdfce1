import { LAST_REPLY } from '../../review/findings/difference-row.js';
import type { Finding, Review } from '../../schema/review.js';
import { clip, count, formatNumber, oneLine } from '../../text/phrases.js';
import type { Group } from '../groups.js';
import { describeSeverity } from '../wording.js';
import { codeBlock, prose, proseLines, quote } from './syntax.js';
import { caseName, MOST_NAMES_IN_ROW, traceLink } from './tables.js';

/** One group's list of names must leave room for the rest of the comment. */
const MOST_BYTES_OF_NAMES = 10_000;

/** The evidence for a group of findings: that of its first, and the names of the others. */
export function renderEvidence({ items }: Group<Finding>, review: Review): string {
  const [finding] = items;
  const { case_id: name, title, rationale, differences, evidence: quotation } = finding;
  const diff = differences.flatMap(({ what, base, head }) => [
    `  ${oneLine(what)}`,
    `- base: ${base}`,
    `+ head: ${head}`,
  ]);
  const isInDiff =
    !quotation.includes('\n') &&
    differences.some(
      ({ what, head }) => what === LAST_REPLY && head.includes(oneLine(quotation).slice(0, 100)),
    );
  const others = items.length > 1 ? `, one of ${formatNumber(items.length)} with this cause` : '';
  return [
    `**${caseName(name)}** (${describeSeverity(finding)}${others}): ${prose(title)}${traceLink(review, name)}`,
    rationale
      .split('\n')
      .slice(0, 10)
      .map((line) => `- ${prose(clip(line, 450))}`)
      .join('\n'),
    ...(diff.length > 0 ? [codeBlock(diff.join('\n'), 'diff')] : []),
    ...(quotation && !isInDiff ? [quote(`**Head:** ${proseLines(quotation)}`)] : []),
    ...(items.length > MOST_NAMES_IN_ROW ? [foldedNames(items)] : []),
  ].join('\n\n');
}

function foldedNames(findings: Finding[]): string {
  let room = MOST_BYTES_OF_NAMES;
  const names = findings
    .map((finding) => caseName(finding.case_id))
    .filter((name) => (room -= Buffer.byteLength(name)) >= 0);
  const omitted = findings.length - names.length;
  const list = names.join(', ') + (omitted > 0 ? ` and ${formatNumber(omitted)} more` : '');
  return `<details>\n<summary>The ${count(findings.length, 'scenario')} with this cause</summary>\n\n${list}\n\n</details>`;
}
