import { anchorOf, type Case, type Finding, type Review } from '../../schema/review.js';
import { SIDES } from '../../schema/trial.js';
import { clip } from '../../text/phrases.js';
import type { Section } from './fit.js';
import { code, prose } from './syntax.js';
import { describeChange, describeSeverity, describeSide } from '../wording.js';

interface Row {
  each: Case;
  label: string;
  text: string;
}

const LONGEST_NAME = 120;
const LONGEST_TEXT = 200;
const WIDEST_UNBROKEN_NAME = 24;

export function caseName(name: string): string {
  return code(clip(name, LONGEST_NAME));
}

/** Follows text about a case. */
export function traceLink({ report_url: report }: Review, name: string): string {
  return report === null || name.length > LONGEST_NAME
    ? ''
    : ` · [trace](${report}${anchorOf(name)})`;
}

/** Tables with a row per case, each linked to the line that defines it. */
export class CaseTables {
  private readonly cases: ReadonlyMap<string, Case>;

  constructor(
    private readonly review: Review,
    private readonly filesUrl: string | undefined,
  ) {
    this.cases = new Map(review.cases.map((each) => [each.case_id, each]));
  }

  findings(findings: Finding[], column: 'Severity' | 'Change'): Section {
    const rows = findings.flatMap((finding) => {
      const each = this.cases.get(finding.case_id);
      if (!each) return [];
      return {
        each,
        label:
          column === 'Severity' ? describeSeverity(finding) : describeChange(each, this.review),
        text: finding.title,
      };
    });
    return this.table(column, 'What changed', rows);
  }

  failures(cases: Case[]): Section {
    const rows = cases.map((each) => ({
      each,
      label: describeChange(each, this.review),
      text: each.failure ?? '',
    }));
    return this.table(this.review.head_only ? 'Note' : 'Change', 'Why head fails', rows);
  }

  private table(labelTitle: string, textTitle: string, rows: Row[]): Section {
    const sides = this.review.head_only ? (['head'] as const) : SIDES;
    // A browser would rather break names at their hyphens than narrow the last column.
    const longest = rows.reduce((most, { each }) => Math.max(most, each.case_id.length), 0);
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
      items: rows.map(({ each, label, text }) =>
        line([
          this.link(each),
          ...[...sides.map((side) => describeSide(each, side)), ...labelled(label)].map((cell) =>
            cell.replaceAll(' ', '&nbsp;'),
          ),
          prose(clip(text, LONGEST_TEXT)) + (text && traceLink(this.review, each.case_id)),
        ]),
      ),
    };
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
