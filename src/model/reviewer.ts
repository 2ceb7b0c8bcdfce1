import * as z from 'zod';
import { SEVERITIES } from '../schema/config.js';
import type { Scenario } from '../schema/harness.js';
import type { Exhibits, Opinion } from '../schema/opinion.js';
import { describeFailures, type Trace } from '../schema/trace.js';
import { oneLine } from '../text/phrases.js';
import { briefOf } from './judge.js';
import type { Ask } from './question.js';
import { transcriptOf } from './transcript.js';

const opinionSchema = z.object({
  title: z.string(),
  rationale: z.string(),
  evidence: z.string(),
  severity: z.enum(SEVERITIES),
});

export function review(ask: Ask, scenario: Scenario, exhibits: Exhibits): Promise<Opinion> {
  const show = (trace: Trace) => ({
    ...transcriptOf(trace),
    failed_checks: describeFailures(trace),
  });
  const [base, head] = [show(exhibits.base), show(exhibits.head)];
  return ask({
    role: 'reviewer',
    brief: { scenario: briefOf(scenario) },
    data: { base, head },
    schema: opinionSchema,
    objection: ({ title, evidence }) => {
      if (!title.trim()) return 'The title was empty.';
      return occursIn(head, evidence)
        ? undefined
        : 'The evidence did not occur under "head", word for word.';
    },
  });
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
