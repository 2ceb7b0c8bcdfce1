import * as z from 'zod';
import { SEVERITIES } from '../../schema/config/config.js';
import type { Scenario } from '../../schema/harness.js';
import type { ShownTraces, Opinion } from '../../schema/opinion.js';
import { describeFailures, type Trace } from '../../schema/trace.js';
import { oneLine } from '../../text/phrases.js';
import { describeScenario } from './judge.js';
import { type Ask, RejectedAnswers } from '../question.js';
import { transcriptOf } from './transcript.js';

const answerSchema = z.object({
  title: z.string(),
  rationale: z.string(),
  evidence: z.string(),
  severity: z.enum(SEVERITIES),
});
type Answer = z.infer<typeof answerSchema>;

/** Asks the reviewer model to explain how head differs from base, and to rate the difference. */
export async function review(
  ask: Ask,
  scenario: Scenario,
  shownTraces: ShownTraces,
): Promise<Opinion> {
  const show = (trace: Trace) => ({
    ...transcriptOf(trace),
    failed_checks: describeFailures(trace),
  });
  const data = { base: show(shownTraces.base), head: show(shownTraces.head) };
  const source = ({ evidence }: Answer) =>
    (['head', 'base'] as const).find((side) => occursIn(data[side], evidence));
  const answer = await ask({
    role: 'reviewer',
    brief: { scenario: describeScenario(scenario) },
    data,
    schema: answerSchema,
    findProblem: (each) =>
      source(each) ? undefined : 'Its evidence did not occur in the data, word for word.',
  }).catch((error: unknown) => {
    if (error instanceof RejectedAnswers) return error.last as Answer;
    throw error;
  });
  return { ...answer, quotes: source(answer) };
}

/** Ignores case, spacing, quotation marks and JSON escapes, which a model rarely copies exactly. */
function occursIn(transcript: object, quotation: string): boolean {
  const fold = (text: string) =>
    oneLine(text.replaceAll('\\u003c', '<').replace(/\\[nrt]/g, ''))
      .replace(/[ \\"'“”‘’]/g, '')
      .toLowerCase();
  const wanted = fold(quotation);
  return /[\p{L}\p{N}]/u.test(wanted) && fold(JSON.stringify(transcript)).includes(wanted);
}
