import XmlBuilder from 'fast-xml-builder';
import type { Case, Finding, Review } from '../schema/review.js';
import { clip, oneLine } from '../text/phrases.js';
import { printable } from '../text/terminal.js';
import { isAtFault } from './blame.js';
import { awaitsJudge } from './explain.js';
import { describeLocation, headline } from './wording.js';

interface Test {
  name: string;
  classname: string;
  seconds: number;
  ending?: { kind: 'failure' | 'error' | 'skipped'; message: string; details?: string[] };
}

/** A test for each scenario, and one for the verdict, so that a red review is never all green. */
export function renderJunit(review: Review): string {
  const findings = new Map(review.findings.map((finding) => [finding.case_id, finding]));
  const suite = `${review.config} ${review.suite}`;
  const tests: Test[] = [
    {
      name: 'verdict',
      classname: `dystopic gate: ${suite}`,
      seconds: 0,
      ending: verdictOf(review),
    },
    ...review.cases.map((each) => ({
      name: each.case_id,
      classname: `dystopic: ${suite}`,
      seconds: (each.traces.head[0]?.latency_ms ?? 0) / 1000,
      ending: endingOf(review, each, findings.get(each.case_id)),
    })),
  ];
  const tally = (kind: string) => tests.filter(({ ending }) => ending?.kind === kind).length;
  const totals = {
    $name: line(`dystopic: ${suite}`),
    $tests: tests.length,
    $failures: tally('failure'),
    $errors: tally('error'),
    $time: (review.usage.duration_ms / 1000).toFixed(3),
  };
  const builder = new XmlBuilder({
    attributeNamePrefix: '$',
    ignoreAttributes: false,
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const testsuite = {
    ...totals,
    $skipped: tally('skipped'),
    $timestamp: review.created_at.slice(0, 19),
    testcase: tests.map(element),
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites: { ...totals, testsuite } })}`;
}

function verdictOf(review: Review): Test['ending'] {
  const message = headline(review);
  if (review.status === 'blocked')
    return { kind: 'failure', message, details: review.blocking_reasons };
  if (review.status === 'error') return { kind: 'error', message, details: [review.error ?? ''] };
  return review.status === 'neutral' ? { kind: 'skipped', message } : undefined;
}

/** A failure that is not head's fault is a skip. Otherwise JUnit tools would show a green review as red. */
function endingOf(review: Review, each: Case, finding?: Finding): Test['ending'] {
  const { base, head, failure, location } = each;
  if (isAtFault(review, each, finding)) {
    const details = [
      `base ${base.passed}/${base.trials}, head ${head.passed}/${head.trials}`,
      finding?.rationale ?? failure ?? '',
      ...(finding?.differences ?? []).map(
        (row) => `${row.what}: base ${row.base}, head ${row.head}`,
      ),
      ...(location ? [`at ${describeLocation(location)}`] : []),
    ];
    return { kind: 'failure', message: finding?.title ?? failure ?? '', details };
  }
  if (head.trials === 0) return { kind: 'skipped', message: 'not run' };
  if (awaitsJudge(each)) return { kind: 'skipped', message: 'the judge model did not answer' };
  if (failure === null) return undefined;
  const excuse = each.xfail
    ? 'xfail'
    : each.change === 'unchanged'
      ? 'base fails too'
      : each.change;
  return { kind: 'skipped', message: `${excuse}: ${failure}` };
}

function element({ name, classname, seconds, ending }: Test): object {
  return {
    $name: line(name),
    $classname: line(classname),
    $time: seconds.toFixed(3),
    ...(ending && {
      [ending.kind]: {
        $message: line(ending.message),
        ...(ending.details && { '#text': legal(ending.details.join('\n')) }),
      },
    }),
  };
}

function line(text: string): string {
  return oneLine(legal(clip(text, 1000)));
}

/** XML has no way to write control characters, half a surrogate pair, U+FFFE or U+FFFF. */
function legal(text: string): string {
  return printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}
