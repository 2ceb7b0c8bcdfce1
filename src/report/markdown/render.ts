import { isOnPlatform, type Case, type Review } from '../../schema/review.js';
import { clip, count, formatNumber, listSome, percent, shellWord } from '../../text/phrases.js';
import { unexplainedFailures } from '../blame.js';
import {
  awaitsJudge,
  explainBlocks,
  explainCommits,
  explainGate,
  explainHarnessChanges,
  explainNotes,
  explainPassRate,
  explainRateBasis,
  explainUnjudged,
} from '../explain.js';
import { groupFindings } from '../groups.js';
import {
  describeOverride,
  describeSeverity,
  describeTokens,
  describeUsage,
  failingNewCases,
  headline,
  isMajor,
  isSingleTrial,
  type UnblockHint,
} from '../wording.js';
import { renderEvidence } from './evidence.js';
import { fitSections, type Section } from './fit.js';
import { codeBlock, message, prose, quote } from './syntax.js';
import { caseName, CaseTables } from './tables.js';

export interface MarkdownContext {
  /** The size limit of the comment, summary or check run, in UTF-8 bytes. */
  limit: number;
  runUrl?: string;
  /** The URL prefix for links to files in the repository. */
  filesUrl?: string;
  inMergeQueue?: boolean;
  /** Why `/dystopic` commands in comments were ignored. */
  refusals?: string[];
  unblockHints?: UnblockHint[];
}

const MOST_UNFOLDED_ROWS = 10;
const MOST_EVIDENCE = 20;

const ICONS = { blocked: '❌', error: '🚨', pass: '✅', neutral: 'ℹ️' };

const NOTICES = {
  pending: '⏳ Dystopic · Under way: this commit is not checked yet',
  skipped: '⏭️ Dystopic · Skipped: this commit was not checked',
  error: '🚨 Dystopic · Error: nothing was checked',
  overridden: '⚠️ Dystopic · Overridden: nothing was checked',
};

/** The comment, the job summary and the check run: the verdict and what changed, then the rest folded. */
export function renderMarkdown(review: Review, context: MarkdownContext): string {
  const major = groupFindings(
    review.findings.filter((finding) => isMajor(finding, review)),
    describeSeverity,
  );
  const failures = unexplainedFailures(review);
  const listed = new Set(failures.map((each) => each.case_id));
  const minor = review.findings.filter(
    (finding) => !isMajor(finding, review) && !listed.has(finding.case_id),
  );
  const tables = new CaseTables(review, context.filesUrl);
  const icon =
    (review.incomplete ?? review.override) && review.status === 'neutral'
      ? '⚠️'
      : ICONS[review.status];

  const sections: Section[] = [
    { items: [`### ${icon} Dystopic · ${headline(review, prose)}`] },
    { items: review.error === null ? [] : [message(review.error)] },
    { items: review.override ? [`**${prose(describeOverride(review.override))}**`] : [] },
    { items: [...newFailures(review), ...overview(review)] },
    {
      items:
        review.report_url === null
          ? []
          : [`**[Open the report](${review.report_url})** for every trial, side by side.`],
    },
    ...foldAfterFirstRows(tables.majorFindings(major), 'more finding'),
    ...foldAfterFirstRows(tables.failures(failures), 'more failure'),
    {
      items: explainBlocks(review).map((reason) => `⛔ ${prose(clip(reason, 2000))}`),
      separator: '\\\n',
    },
    harnessChanges(review),
    {
      items: [explainUnjudged(review) ?? [], explainNotes(review), advice(review)]
        .flat()
        .map((note) => quote(message(clip(note, 4000)))),
      most: 10,
    },
    fold(
      `Evidence for ${count(major.length, 'finding')}`,
      { items: major.map((group) => renderEvidence(group, review)), most: MOST_EVIDENCE },
      major.length <= 2,
    ),
    fold(`${count(minor.length, 'other scenario')} behaved differently`, {
      ...tables.minorFindings(minor),
      most: 100,
    }),
    fold(`All ${count(review.cases.length, 'scenario')}`, {
      ...tables.scenarios(review.cases.some(({ head }) => head.trials > 0) ? review.cases : []),
      isLowPriority: true,
    }),
  ];
  // How to unblock comes after the evidence, and is part of the footer so that it is never cut.
  return fitSections(
    sections,
    [...howToUnblock(context), footer(review, context)].join('\n\n'),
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
  return `${[`### ${NOTICES[kind]}`, message(clip(text, 4000)), ...howToUnblock(context), ...log].join('\n\n')}\n`;
}

function harnessChanges(review: Review): Section {
  return {
    open: `**${prose(explainHarnessChanges(review) ?? '')}.** Head:\n\n`,
    items: (review.harness_changes?.changes ?? []).map(
      ({ what }) => `- ${prose(clip(what, 1000))}`,
    ),
    separator: '\n',
  };
}

function howToUnblock({ refusals = [], unblockHints = [] }: MarkdownContext): string[] {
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
  const judged = cases.filter((each) => !awaitsJudge(each));
  const tally = (change: Case['change']) => judged.filter((each) => each.change === change).length;
  const isUnproven = judged.some((each) => each.change === 'improved' && isSingleTrial(each));
  const changes = (['regressed', 'improved', 'flaky', 'inconclusive', 'unchanged', 'new'] as const)
    .filter((change) => tally(change) > 0)
    .map(
      (change) =>
        `${formatNumber(tally(change))} ${change}${change === 'improved' && isUnproven ? ' in a single trial' : ''}`,
    );
  if (judged.length < cases.length)
    changes.push(`${formatNumber(cases.length - judged.length)} not judged`);
  const rates =
    rate.base === null
      ? `**${percent(rate.head)}**`
      : `${percent(rate.base)} → **${percent(rate.head)}**`;
  const why = explainPassRate(review);
  return [
    [`Pass rate ${rates}${explainRateBasis(review)}`, ...changes].join(' · '),
    ...(why === undefined ? [] : [why]),
  ];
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
        : 'No gate rule applies, so nothing can block.',
    ];
  }
  if (gate.confirm || diff.regressions === 0 || diff.improvements === 0) return [];
  return [
    'Some scenarios got worse and others got better, which a flaky agent does by chance. Remove "confirm: false" from the gate to have failures re-run before they block.',
  ];
}

/** A table's first rows, and the others in a fold below them. */
function foldAfterFirstRows(table: Section, noun: string): Section[] {
  const rest = table.items.slice(MOST_UNFOLDED_ROWS);
  return [
    { ...table, items: table.items.slice(0, MOST_UNFOLDED_ROWS) },
    fold(count(rest.length, noun), { ...table, items: rest, isLowPriority: true }),
  ];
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
    explainCommits(review),
    `suite ${review.suite} ${isOnPlatform(review) ? 'on the platform' : `of ${review.config}`}`,
    explainGate(review),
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
