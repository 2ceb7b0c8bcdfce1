import * as z from 'zod';
import { SEVERITIES } from '../../schema/config/config.js';
import type { Scenario } from '../../schema/harness.js';
import type { ShownTraces, Opinion } from '../../schema/opinion.js';
import { describeFailures, type Trace } from '../../schema/trace.js';
import { oneLine } from '../../text/phrases.js';
import { briefOf } from './judge.js';
import { type Ask, RejectedAnswers } from '../question.js';
import { transcriptOf } from './transcript.js';

const answerSchema = z.object({
  title: z.string(),
  rationale: z.string(),
  evidence: z.string(),
  severity: z.enum(SEVERITIES),
});
type Answer = z.infer<typeof answerSchema>;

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
    brief: { scenario: briefOf(scenario) },
    data,
    schema: answerSchema,
    objection: (each) =>
      source(each) ? undefined : 'Its evidence did not occur in the data, word for word.',
  }).catch((error: unknown) => {
    if (error instanceof RejectedAnswers) return error.last as Answer;
    throw error;
  });
  return { ...answer, quotes: source(answer) };
}

/** Spacing, quotation marks and JSON's escapes aside, which a model rarely keeps. */
function occursIn(transcript: object, quotation: string): boolean {
  const fold = (text: string) =>
    oneLine(text.replaceAll('\\u003c', '<').replace(/\\[nrt]/g, ''))
      .replace(/[ \\"'“”‘’]/g, '')
      .toLowerCase();
  const wanted = fold(quotation);
  return /[\p{L}\p{N}]/u.test(wanted) && fold(JSON.stringify(transcript)).includes(wanted);
}
