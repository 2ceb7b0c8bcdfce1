import { isOnPlatform, type Case, type Finding, type Review } from '../../schema/review.js';
import { clip, count, grouped, listSome, oneLine, percent, shellWord } from '../../text/phrases.js';
import { unexplainedFailures } from '../blame.js';
import { fitSections, type Section } from './fit.js';
import { codeBlock, message, prose, quote, verse } from './syntax.js';
import { caseName, CaseTables, traceLink } from './tables.js';
import {
  describeCommits,
  describeGateOf,
  describeHarnessChanges,
  describeOverride,
  describeRateBasis,
  describeSeverity,
  describeTokens,
  describeUsage,
  failingNewCases,
  headline,
  isSingleFlip,
  type UnblockHint,
} from '../wording.js';

export interface MarkdownContext {
  /** The most UTF-8 bytes that the surface takes. */
  limit: number;
  runUrl?: string;
  /** A path in the repository follows this to make a link. */
  filesUrl?: string;
  inMergeQueue?: boolean;
  /** Why comments that were meant to steer the gate do not. */
  refusals?: string[];
  unblockHints?: UnblockHint[];
}

const MOST_UNFOLDED_ROWS = 25;

const ICONS = { blocked: '❌', error: '🚨', pass: '✅', neutral: 'ℹ️' };

const NOTICES = {
  pending: '⏳ Dystopic · Under way: this commit is not checked yet',
  skipped: '⏭️ Dystopic · Skipped: this commit was not checked',
  error: '🚨 Dystopic · Error: nothing was checked',
  overridden: '⚠️ Dystopic · Overridden: nothing was checked',
};

/** The comment, the job summary and the check run: the verdict and what changed, then the rest folded. */
export function renderMarkdown(review: Review, context: MarkdownContext): string {
  // Where nits are what blocks, they are the news.
  const isNews = ({ severity, confirmed }: Finding) =>
    severity !== 'nit' || (confirmed && review.gate.block_on_reviewer_severity === 'nit');
  const news = review.findings.filter(isNews);
  const failures = unexplainedFailures(review);
  const listed = new Set(failures.map((each) => each.case_id));
  const minor = review.findings.filter(
    (finding) => !isNews(finding) && !listed.has(finding.case_id),
  );
  const tables = new CaseTables(review, context.filesUrl);
  const icon =
    (review.incomplete ?? review.override) && review.status === 'neutral'
      ? '⚠️'
      : ICONS[review.status];

  const sections: Section[] = [
    { items: [`### ${icon} Dystopic · ${headline(review)}`] },
    { items: review.error === null ? [] : [message(review.error)] },
    { items: review.override ? [`**${prose(describeOverride(review.override))}**`] : [] },
    { items: [...newFailures(review), ...overview(review)] },
    {
      items:
        review.report_url === null
          ? []
          : [`**[Open the report](${review.report_url})** for every trial, side by side.`],
    },
    { ...tables.findings(news, 'Severity'), most: MOST_UNFOLDED_ROWS },
    { ...tables.failures(failures), most: MOST_UNFOLDED_ROWS },
    {
      items: review.blocking_reasons.map((reason) => `⛔ ${prose(clip(reason, 2000))}`),
      separator: '\\\n',
    },
    harnessChanges(review),

    {
      items: [...review.notes, ...advice(review)].map((note) => quote(message(clip(note, 4000)))),
      most: 10,
    },
    fold(
      `Evidence for ${count(news.length, 'finding')}`,
      { items: news.map((finding) => evidence(finding, review)), most: 2 * MOST_UNFOLDED_ROWS },
      news.length <= 2,
    ),
    fold(`${count(minor.length, 'other scenario')} behaved differently`, {
      ...tables.findings(minor, 'Change'),
      most: 100,
    }),
    fold(
      `All ${count(review.cases.length, 'scenario')}`,
      tables.failures(review.cases.some(({ head }) => head.trials > 0) ? review.cases : []),
    ),
  ];
  // The way round a verdict comes after the evidence for it, and is never cut.
  return fitSections(
    sections,
    [...recourse(context), footer(review, context)].join('\n\n'),
    context.limit,
  );
}

/** A run that ended before there was anything to review. */
export function renderNotice(
  kind: keyof typeof NOTICES,
  text: string,
  context: MarkdownContext,
): string {
  const log = context.runUrl ? [`[Job log](${context.runUrl})`] : [];
  return `${[`### ${NOTICES[kind]}`, message(clip(text, 4000)), ...recourse(context), ...log].join('\n\n')}\n`;
}

function harnessChanges(review: Review): Section {
  return {
    open: `**${prose(describeHarnessChanges(review) ?? '')}.** Head:\n\n`,
    items: (review.harness_changes?.changes ?? []).map(
      ({ what }) => `- ${prose(clip(what, 1000))}`,
    ),
    separator: '\n',
  };
}

function recourse({ refusals = [], unblockHints = [] }: MarkdownContext): string[] {
  return [
    ...refusals.map((refusal) => `⚠️ ${prose(clip(refusal, 500))}`),
    ...unblockHints.map(
      ({ text, command }) => `${prose(clip(text, 500))}\n\n${codeBlock(command)}`,
    ),
  ];
}

function newFailures(review: Review): string[] {
  const names = failingNewCases(review).map((each) => caseName(each.case_id));
  return names.length > 0
    ? [
        `⚠️ **New, and failing on head:** ${listSome(names)}. A new scenario does not block the merge.`,
      ]
    : [];
}

function overview(review: Review): string[] {
  const { pass_rate: rate, cases } = review;
  if (rate.head === null || review.status === 'error') return [];
  const tally = (change: Case['change']) => cases.filter((each) => each.change === change).length;
  const isUnproven = cases.some((each) => each.change === 'improved' && isSingleFlip(each));
  const changes = (['regressed', 'improved', 'flaky', 'inconclusive', 'unchanged', 'new'] as const)
    .filter((change) => tally(change) > 0)
    .map(
      (change) =>
        `${grouped(tally(change))} ${change}${change === 'improved' && isUnproven ? ' in a single trial' : ''}`,
    );
  const rates =
    rate.base === null
      ? `**${percent(rate.head)}**`
      : `${percent(rate.base)} → **${percent(rate.head)}**`;
  return [[`Pass rate ${rates}${describeRateBasis(review)}`, ...changes].join(' · ')];
}

function advice({
  status,
  incomplete,
  override,
  diff,
  gate,
  head_only: headOnly,
}: Review): string[] {
  if (status === 'neutral' && !incomplete && !override) {
    return [
      headOnly
        ? 'With no base, only block_on_min_pass_rate can block.'
        : 'No tier of the gate applies, so nothing can block.',
    ];
  }
  if (gate.confirm || diff.regressions === 0 || diff.improvements === 0) return [];
  return [
    'Scenarios flipped both ways, which a flaky agent does by chance. Remove "confirm: false" to tell a change from noise.',
  ];
}

function evidence(finding: Finding, review: Review): string {
  const { case_id: name, title, rationale, differences, evidence: quotation } = finding;
  const diff = differences.flatMap(({ what, base, head }) => [
    `  ${oneLine(what)}`,
    `- base: ${base}`,
    `+ head: ${head}`,
  ]);
  const repeated =
    !quotation.includes('\n') &&
    differences.some(
      ({ what, head }) => what === 'last reply' && head.includes(oneLine(quotation).slice(0, 100)),
    );
  return [
    `**${caseName(name)}** (${describeSeverity(finding)}): ${prose(title)}${traceLink(review, name)}`,
    rationale
      .split('\n')
      .slice(0, 10)
      .map((line) => `- ${prose(clip(line, 450))}`)
      .join('\n'),
    ...(diff.length > 0 ? [codeBlock(diff.join('\n'), 'diff')] : []),
    ...(quotation && !repeated ? [quote(`**Head:** ${verse(quotation)}`)] : []),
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
    `suite ${review.suite} ${isOnPlatform(review) ? 'on the platform' : `of ${review.config}`}`,
    describeGateOf(review),
    describeUsage(review),
    describeTokens(review),
  ].filter(Boolean);
  const log = runUrl ? ` · [job log](${runUrl})` : '';
  return `<sub>${prose(clip(facts.join(' · '), 1000))}${log}. To reproduce:</sub>\n\n${codeBlock(reproduction(review, inMergeQueue), 'sh')}`;
}

function reproduction(review: Review, inMergeQueue = false): string {
  const base = (inMergeQueue ? null : review.harness_sha) ?? review.base_sha;
  const words = [
    ...(isOnPlatform(review) ? ['--platform-suite'] : []),
    ...(review.head_only || base === null ? ['--head-only'] : ['--base', base.slice(0, 12)]),
    ...['--head', review.head_sha.slice(0, 12)],
    ...(review.config === 'dystopic.yaml' ? [] : ['--config', review.config]),
    ...(review.suite === 'default' ? [] : ['--suite', review.suite]),
    ...(review.repeats === 1 ? [] : ['--repeats', String(review.repeats)]),
    ...(review.harness_changes?.accepted_by ? ['--accept'] : []),
  ];
  return `dystopic ci review ${words.map(shellWord).join(' ')}`;
}
