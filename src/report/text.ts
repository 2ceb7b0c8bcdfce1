import type { Finding, Review } from '../schema/review.js';
import { align } from '../text/columns.js';
import { clip, oneLine } from '../text/phrases.js';
import { logSafe, printable } from '../text/terminal.js';
import {
  describeChange,
  describeCommits,
  describeGateOf,
  describeHarnessChanges,
  describeLocation,
  describeOverride,
  describeRates,
  describeSeverity,
  describeSide,
  describeTarget,
  describeTokens,
  describeUsage,
} from './wording.js';

const WIDEST_NAME = 48;
const MOST_DETAILED_NITS = 5;

/** The report for a terminal or a CI log. Users parse its lines, so keep their format. */
export function renderText(review: Review, advice: string[] = []): string {
  const sections = [
    summary(review),
    table(review),
    findings(review),
    [
      ...harnessChanges(review),
      ...review.notes.flatMap((note) => labelled('NOTE', note)),
      ...(review.override ? labelled('OVERRIDE', describeOverride(review.override)) : []),
      ...review.blocking_reasons.flatMap((reason) => labelled('BLOCK', reason)),
      ...(review.error === null ? [] : labelled('ERROR', review.error)),
      ...advice,
    ],
    [
      ...(review.report_url === null ? [] : [`report: ${review.report_url}`]),
      `verdict: ${review.status}${review.incomplete ? ` (incomplete: ${review.incomplete})` : ''} — ${describeUsage(review)}`,
    ],
  ];
  const body = sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => `  ${line}`.trimEnd()).join('\n'))
    .join('\n\n');
  return logSafe(`Dystopic — agent regression: ${review.status}\n${body}\n`);
}

function summary(review: Review): string[] {
  const { diff } = review;
  const cases = diff.intersecting || review.cases.length;
  return [
    [describeTarget(review), describeCommits(review), `suite ${review.suite}`]
      .filter(Boolean)
      .join(' · '),
    `gate: ${describeGateOf(review)}`,
    `cases ${cases} · regressed ${diff.regressions} (constraint ${diff.constraint_regressions}) · improved ${diff.improvements} · findings ${review.findings.length}`,
    ...[describeRates(review), describeTokens(review)].flatMap((line) => line ?? []),
  ];
}

function table(review: Review): string[] {
  if (review.usage.trials_run + review.usage.trials_reused === 0) return [];
  const rows = [
    ['case', 'base', 'head', 'Δ', 'failure on head'],
    ...review.cases.map((each) => [
      clip(cell(each.case_id), WIDEST_NAME),
      describeSide(each, 'base'),
      describeSide(each, 'head'),
      describeChange(each, review),
      clip(cell(each.failure ?? ''), 80),
    ]),
  ];
  const [header = '', ...body] = align(rows);
  return [header, '─'.repeat(Math.max(header.length, 62)), ...body];
}

function findings({ findings: all, cases, report_url: report }: Review): string[] {
  if (all.length === 0) return [];
  const places = new Map(
    cases.map(({ case_id: name, location }) => [name, describeLocation(location)]),
  );
  const links = ({ case_id: name, deep_link: link }: Finding) => [
    ...(places.get(name) ? [`scenario: ${places.get(name) ?? ''}`] : []),
    ...(report === null ? [] : [`trace: ${link}`]),
  ];
  const nits = all.filter(({ severity }) => severity === 'nit').length;
  return [
    `findings (${all.length}):`,
    ...all.flatMap((finding) => [
      `[${describeSeverity(finding)}] ${cell(finding.case_id)} — ${finding.title}`,
      // A flaky agent yields dozens of nits, whose details would bury what matters.
      ...(finding.severity === 'nit' && nits > MOST_DETAILED_NITS
        ? []
        : [...details(finding), ...links(finding)].map((line) => `    ${line}`)),
    ]),
  ];
}

function details({ rationale, differences, evidence }: Finding): string[] {
  return [
    ...linesOf(rationale),
    ...differences.flatMap(({ what, base, head }) => [
      `${cell(what)}:`,
      `  base: ${base}`,
      `  head: ${head}`,
    ]),
    ...(evidence ? ['evidence (head):', ...linesOf(evidence).map((line) => `| ${line}`)] : []),
  ];
}

function harnessChanges(review: Review): string[] {
  const title = describeHarnessChanges(review);
  const changes = (review.harness_changes?.changes ?? []).map(
    ({ what }) => `head ${oneLine(what)}`,
  );
  return title === undefined ? [] : labelled('NOTE', [`${title}:`, ...changes].join('\n'));
}

function labelled(label: string, message: string): string[] {
  return linesOf(message).map((line, index) =>
    index === 0 ? `${label}: ${line}` : `    | ${line}`,
  );
}

function linesOf(text: string): string[] {
  return printable(text).split('\n');
}

function cell(text: string): string {
  return oneLine(printable(text));
}
