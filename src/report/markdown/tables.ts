import { anchorOf, type Case, type Finding, type Review } from '../../schema/review.js';
import { SIDES } from '../../schema/trial.js';
import { clip, count, formatNumber } from '../../text/phrases.js';
import { explainChange, explainSide } from '../explain.js';
import { type Group, groupFailures, groupFindings } from '../groups.js';
import { describeSeverity } from '../wording.js';
import type { Section } from './fit.js';
import { code, prose } from './syntax.js';

interface Row {
  /** The scenarios that share the row. */
  cases: [Case, ...Case[]];
  label: string;
  text: string;
}

export const MOST_NAMES_IN_ROW = 3;

const LONGEST_NAME = 120;
const LONGEST_TEXT = 200;
const WIDEST_UNBROKEN_NAME = 24;

export function caseName(name: string): string {
  return code(clip(name, LONGEST_NAME));
}

/** A link to a scenario in the HTML report, to append to text about that scenario. */
export function traceLink({ report_url: report }: Review, name: string): string {
  return report === null || name.length > LONGEST_NAME
    ? ''
    : ` · [trace](${report}${anchorOf(name)})`;
}

/** Tables of scenarios, each linked to the line that defines it. */
export class CaseTables {
  private readonly cases: ReadonlyMap<string, Case>;

  constructor(
    private readonly review: Review,
    private readonly filesUrl: string | undefined,
  ) {
    this.cases = new Map(review.cases.map((each) => [each.case_id, each]));
  }

  /** A row for each group of findings, with its severity. */
  majorFindings(groups: Group<Finding>[]): Section {
    return this.table('Severity', 'What changed', this.rowsOf(groups, describeSeverity));
  }

  /** A row for each cause, with how the scenarios' results changed. */
  minorFindings(findings: Finding[]): Section {
    const labelOf = ({ case_id: name }: Finding) => {
      const each = this.cases.get(name);
      return each ? explainChange(each, this.review) : '';
    };
    const rows = this.rowsOf(groupFindings(findings, labelOf), labelOf);
    return this.table('Change', 'What changed', rows);
  }

  /** A row for each cause of failure, worst first. */
  failures(cases: Case[]): Section {
    const labelOf = (each: Case) => explainChange(each, this.review);
    return this.failureTable(
      groupFailures(cases, labelOf).map(({ items, text }) => ({
        cases: items,
        label: labelOf(items[0]),
        text,
      })),
    );
  }

  /** A row for each scenario. */
  scenarios(cases: Case[]): Section {
    return this.failureTable(
      cases.map((each) => ({
        cases: [each],
        label: explainChange(each, this.review),
        text: each.failure ?? '',
      })),
    );
  }

  private rowsOf(groups: Group<Finding>[], labelOf: (finding: Finding) => string): Row[] {
    return groups.flatMap(({ items, text }): Row[] => {
      const [first, ...rest] = items.flatMap(({ case_id: name }) => this.cases.get(name) ?? []);
      return first ? [{ cases: [first, ...rest], label: labelOf(items[0]), text }] : [];
    });
  }

  private failureTable(rows: Row[]): Section {
    return this.table(this.review.head_only ? 'Note' : 'Change', 'Why head fails', rows);
  }

  private table(labelTitle: string, textTitle: string, rows: Row[]): Section {
    const sides = this.review.head_only ? (['head'] as const) : SIDES;
    // Padding widens the first column. Without it, browsers break names at their hyphens.
    const longest = rows.reduce((most, { cases }) => Math.max(most, cases[0].case_id.length), 0);
    const padding = '&nbsp;'.repeat(2 * Math.max(0, Math.min(longest, WIDEST_UNBROKEN_NAME) - 5));
    const hasLabels = rows.some(({ label }) => label);
    const labelled = (label: string) => (hasLabels ? [label] : []);
    const titles = [
      `Scenario${padding}`,
      ...sides.map((side) => (side === 'base' ? 'Base' : 'Head')),
      ...labelled(labelTitle),
      textTitle,
    ];
    return {
      open: `${line(titles)}\n${line(titles.map(() => ':--'))}\n`,
      separator: '\n',
      items: rows.map(({ cases, label, text }) =>
        line([
          this.names(cases),
          ...[...sides.map((side) => explainSide(cases, side)), ...labelled(label)].map((cell) =>
            cell.replaceAll(' ', '&nbsp;'),
          ),
          prose(clip(text, LONGEST_TEXT)) + (text && traceLink(this.review, cases[0].case_id)),
        ]),
      ),
    };
  }

  private names(cases: Row['cases']): string {
    if (cases.length === 1) return this.link(cases[0]);
    const links = cases.slice(0, MOST_NAMES_IN_ROW).map((each) => this.link(each));
    const omitted = cases.length - links.length;
    return `**${count(cases.length, 'scenario')}:** ${links.join(', ')}${omitted > 0 ? ` and ${formatNumber(omitted)} more` : ''}`;
  }

  private link({ case_id: name, location }: Case): string {
    if (this.filesUrl === undefined || !location) return caseName(name);
    const path = location.file
      .split('/')
      .map((part) => encodeURIComponent(part).replace(/[()]/g, '\\$&'));
    return `[${caseName(name)}](${this.filesUrl}/${path.join('/')}#L${location.line})`;
  }
}

function line(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}
