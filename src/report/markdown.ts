import type { Case, Finding, Review } from '../schema/review.js';
import { clip, count, oneLine, percent } from '../text/phrases.js';
import { fitSections, type Section } from './fit.js';
import { code, codeBlock, message, prose, tableHead, tableRow } from './markdown-syntax.js';
import {
  describeChange,
  describeCommits,
  describeGate,
  describeSide,
  describeUsage,
  headline,
  unexplainedFailures,
} from './wording.js';

export interface MarkdownContext {
  /** The most UTF-8 bytes that the surface takes. */
  limit: number;
  runUrl?: string;
  /** A path in the repository follows this to make a link. */
  filesUrl?: string;
  inMergeQueue?: boolean;
}

const MOST_UNFOLDED_ROWS = 25;
const LONGEST_NAME = 120;

const ICONS = { blocked: '❌', error: '🚨', pass: '✅', neutral: 'ℹ️' };

/** The comment, the job summary and the check run: the verdict and what changed, then the rest folded. */
export function renderMarkdown(review: Review, context: MarkdownContext): string {
  const cases = new Map(review.cases.map((each) => [each.case_id, each]));
  const describe = (findings: Finding[]) =>
    findings.flatMap((finding) => {
      const each = cases.get(finding.case_id);
      return each ? { each, finding } : [];
    });
  // Where nits are what blocks, they are the news.
  const isNews = ({ severity }: Finding) =>
    severity !== 'nit' || review.gate.block_on_reviewer_severity === 'nit';
  const news = describe(review.findings.filter(isNews));
  const minor = describe(review.findings.filter((finding) => !isNews(finding)));
  const failures = unexplainedFailures(review);
  const rows = new Rows(review, context);

  const sections: Section[] = [
    {
      items: [
        `### ${review.incomplete && review.status === 'neutral' ? '⚠️' : ICONS[review.status]} Dystopic · ${headline(review)}`,
      ],
    },
    { items: review.error === null ? [] : [message(review.error)] },
    { items: review.blocking_reasons.map((reason) => `- **${prose(reason)}**`), separator: '\n' },
    { items: overview(review) },
    { items: review.notes.map((note) => message(note).replace(/^/gm, '> ')), most: 10 },
    {
      ...rows.table(
        'What changed',
        news.map(({ each, finding }) => [each, finding.title]),
      ),
      most: MOST_UNFOLDED_ROWS,
    },
    {
      ...rows.table(
        'Why head fails',
        failures.map((each) => [each, each.failure]),
      ),
      most: MOST_UNFOLDED_ROWS,
    },
    fold(
      `Evidence for ${count(news.length, 'finding')}`,
      { items: news.map(({ finding }) => evidence(finding)), most: 2 * MOST_UNFOLDED_ROWS },
      news.length <= 2,
    ),
    fold(count(minor.length, 'other change'), {
      ...rows.table(
        'What changed',
        minor.map(({ each, finding }) => [each, finding.title]),
      ),
      most: 100,
    }),
    fold(
      `All ${count(review.cases.length, 'scenario')}`,
      rows.table(
        'Why head fails',
        review.usage.trials_run > 0 ? review.cases.map((each) => [each, each.failure]) : [],
      ),
    ),
  ];
  return fitSections(sections, footer(review, context), context.limit);
}

/** A run that ended before there was anything to review. */
export function renderNotice(
  kind: 'skipped' | 'error',
  text: string,
  { runUrl }: MarkdownContext,
): string {
  const title =
    kind === 'skipped'
      ? '⏭️ Dystopic · Skipped: this commit was not checked'
      : '🚨 Dystopic · Error: nothing was checked';
  return `### ${title}\n\n${message(clip(text, 4000))}\n${runUrl ? `\n[Job log](${runUrl})\n` : ''}`;
}

function overview(review: Review): string[] {
  const { pass_rate: rate, diff, cases } = review;
  if (rate.head === null || review.status === 'error') return [];
  const tally = (change: Case['change']) => cases.filter((each) => each.change === change).length;
  const changes = (['regressed', 'improved', 'flaky', 'inconclusive', 'unchanged', 'new'] as const)
    .filter((change) => tally(change) > 0)
    .map((change) => `${tally(change)} ${change}`);
  const rates =
    rate.base === null
      ? `**${percent(rate.head)}**`
      : `${percent(rate.base)} → **${percent(rate.head)}**`;
  const lines = [[`Pass rate ${rates}`, ...changes].join(' · ')];
  // Flips both ways, on single trials, are what an unchanged but flaky agent gives.
  if (review.repeats === 1 && diff.improvements > 0) {
    lines.push(
      'Each side ran each scenario once, so a flip in either direction can be chance. Raise `repeats` to tell a change from noise.',
    );
  }
  if (review.status === 'neutral' && !review.incomplete) {
    lines.push(
      review.head_only
        ? 'With no base, only `block_on_min_pass_rate` can block.'
        : 'No tier of the `gate` applies, so nothing can block.',
    );
  }
  return lines;
}

class Rows {
  constructor(
    private readonly review: Review,
    private readonly context: MarkdownContext,
  ) {}

  table(lastTitle: string, rows: [Case, string | null][]): Section {
    const sides = this.review.head_only ? (['head'] as const) : (['base', 'head'] as const);
    const titles = this.review.head_only ? ['Head', ''] : ['Base', 'Head', 'Change'];
    return {
      open: `${tableHead(['Scenario', ...titles, lastTitle])}\n`,
      separator: '\n',
      items: rows.map(([each, text]) =>
        tableRow([
          this.link(each),
          ...[
            ...sides.map((side) => describeSide(each, side)),
            describeChange(each, this.review),
          ].map((cell) => cell.replaceAll(' ', '&nbsp;')),
          prose(clip(text ?? '', 200)),
        ]),
      ),
    };
  }

  private link({ case_id: name, location }: Case): string {
    const label = code(clip(name, LONGEST_NAME));
    if (this.context.filesUrl === undefined) return label;
    const path = location.file
      .split('/')
      .map((part) => encodeURIComponent(part).replace(/[()]/g, '\\$&'))
      .join('/');
    return `[${label}](${this.context.filesUrl}/${path}#L${location.line})`;
  }
}

function evidence({
  case_id: name,
  severity,
  title,
  rationale,
  differences,
  evidence: quotation,
}: Finding): string {
  const diff = differences.flatMap(({ what, base, head }) => [
    `  ${oneLine(what)}`,
    `- base: ${base}`,
    `+ head: ${head}`,
  ]);
  const repeated =
    differences.some(({ what }) => what === 'last reply') && !quotation.includes('\n');
  return [
    `**${code(clip(name, LONGEST_NAME))}** (${severity}): ${prose(title)}`,
    rationale
      .split('\n')
      .slice(0, 10)
      .map((line) => `- ${prose(clip(line, 400))}`)
      .join('\n'),
    ...(diff.length > 0 ? [codeBlock(diff.join('\n'), 'diff')] : []),
    ...(quotation && !repeated ? [`> **Head:** ${prose(clip(quotation, 1000))}`] : []),
  ].join('\n\n');
}

function fold(summary: string, section: Section, unfolded = false): Section {
  return {
    ...section,
    open: `<details${unfolded ? ' open' : ''}>\n<summary>${summary}</summary>\n\n${section.open ?? ''}`,
    close: '\n\n</details>',
  };
}

function footer(review: Review, { runUrl, inMergeQueue }: MarkdownContext): string {
  const facts = [
    ...(inMergeQueue ? ['merge queue'] : []),
    describeCommits(review),
    `suite ${review.suite} of ${review.config}`,
    describeGate(review.gate, review.head_only),
    describeUsage(review),
  ];
  const log = runUrl ? ` · [job log](${runUrl})` : '';
  return `<sub>${prose(clip(facts.join(' · '), 1000))}${log}</sub>\n\n${codeBlock(reproduction(review, inMergeQueue), 'sh')}`;
}

function reproduction(review: Review, inMergeQueue = false): string {
  const base = inMergeQueue ? review.base_sha : review.harness_sha;
  const words = [
    ...(review.head_only || base === null ? ['--head-only'] : ['--base', base.slice(0, 12)]),
    ...['--head', review.head_sha.slice(0, 12)],
    ...(review.config === 'dystopic.yaml' ? [] : ['--config', review.config]),
    ...(review.suite === 'default' ? [] : ['--suite', review.suite]),
    ...(review.repeats === 1 ? [] : ['--repeats', String(review.repeats)]),
  ];
  const quoted = words.map((word) =>
    /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
  );
  return `dystopic ci review ${quoted.join(' ')}`;
}
