import { eastAsianWidth } from 'get-east-asian-width';
import type { Finding, Review } from '../schema/review.js';
import { clip, oneLine, percent } from '../text/phrases.js';
import { logSafe, printable } from '../text/terminal.js';
import {
  describeChange,
  describeCommits,
  describeGate,
  describeHarnessChanges,
  describeOverride,
  describeRateBasis,
  describeSeverity,
  describeSide,
  describeTokens,
  describeUsage,
} from './wording.js';

const WIDEST_NAME = 48;
const MOST_DETAILED_NITS = 5;

/** The report for a terminal or a CI log. */
export function renderText(review: Review, advice: string[] = []): string {
  const sections = [
    summary(review),
    table(review),
    findings(review.findings),
    [
      ...harnessChanges(review),
      ...review.notes.flatMap((note) => labelled('NOTE', note)),
      ...(review.override ? labelled('OVERRIDE', describeOverride(review.override)) : []),
      ...review.blocking_reasons.flatMap((reason) => labelled('BLOCK', reason)),
      ...(review.error === null ? [] : labelled('ERROR', review.error)),
      ...advice,
    ],
    [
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
  const { repo, pr_number: number, branch, diff, pass_rate: rate } = review;
  const target =
    (repo ?? '') +
    (number !== null ? `#${number}` : branch === null ? '' : `${repo ? '@' : ''}${branch}`);
  const tokens = describeTokens(review);
  const rates = [
    ...(rate.base === null ? [] : [`base ${percent(rate.base)}`]),
    ...(rate.head === null ? [] : [`head ${percent(rate.head)}`]),
  ];
  return [
    [target, describeCommits(review), `suite ${review.suite}`].filter(Boolean).join(' · '),
    `gate: ${describeGate(review.gate, review.head_only)}`,
    `cases ${diff.intersecting} · regressed ${diff.regressions} (constraint ${diff.constraint_regressions}) · improved ${diff.improvements} · findings ${review.findings.length}`,
    ...(rates.length > 0 ? [`pass rate: ${rates.join(' → ')}${describeRateBasis(review)}`] : []),
    ...(tokens === undefined ? [] : [tokens]),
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

/** Pads cells to their width on screen, and leaves out a column with nothing under its title. */
function align(rows: string[][]): string[] {
  const columns = (rows[0] ?? [])
    .map((_, column) => rows.map((row) => row[column] ?? ''))
    .filter((cells) => cells.slice(1).some(Boolean))
    .map((cells) => {
      const widths = cells.map(widthOf);
      const widest = widths.reduce((most, width) => Math.max(most, width));
      return cells.map((text, row) => text + ' '.repeat(widest - (widths[row] ?? 0)));
    });
  return rows.map((_, row) =>
    columns
      .map((cells) => cells[row])
      .join('  ')
      .trimEnd(),
  );
}

function widthOf(text: string): number {
  let width = 0;
  for (const character of text.replace(/[\p{M}\p{Cf}]/gu, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

function findings(all: Finding[]): string[] {
  if (all.length === 0) return [];
  const nits = all.filter(({ severity }) => severity === 'nit').length;
  return [
    `findings (${all.length}):`,
    ...all.flatMap((finding) => [
      `[${describeSeverity(finding)}] ${cell(finding.case_id)} — ${finding.title}`,
      // A flaky agent yields dozens of nits, whose details would bury what matters.
      ...(finding.severity === 'nit' && nits > MOST_DETAILED_NITS
        ? []
        : details(finding).map((line) => `    ${line}`)),
    ]),
  ];
}

function details({ rationale, differences, evidence, deep_link: link }: Finding): string[] {
  return [
    ...linesOf(rationale),
    ...differences.flatMap(({ what, base, head }) => [
      `${cell(what)}:`,
      `  base: ${base}`,
      `  head: ${head}`,
    ]),
    ...(evidence ? ['evidence (head):', ...linesOf(evidence).map((line) => `| ${line}`)] : []),
    `scenario: ${link.replace(/#L(\d+)$/, ':$1')}`,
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
