import { describeThrown } from '../../process/thrown.js';
import {
  isJudged,
  type JudgedScorer,
  moduleKey,
  type Scorer,
  scorerName,
  type ScorerOf,
} from '../../schema/harness.js';
import { child, type Difference, differences, toJson } from '../../schema/json/json.js';
import type { CheckResult, ToolCall } from '../../schema/trace.js';
import { type Turn, usageOf } from '../../schema/trial.js';
import { mergeCalls } from './merge-calls.js';
import { loadedFunction } from '../modules.js';
import type { Graded, HostSetup } from '../protocol.js';
import { describeRounding } from './rounding.js';
import { scoreBudget, scoreCalls, scoreSequence } from './calls.js';
import { scoreJson, scoreText } from './text.js';
import { describeUnseenWrite, scoreReplay, scoreState, scoreUnchanged } from './world.js';
import type { Session } from '../session.js';
import type { Supervisor } from '../supervisor.js';
import type { Toolbox } from '../tools/toolbox.js';
import { draftOf } from '../world.js';

export interface GradingContext {
  setup: HostSetup;
  supervisor: Supervisor;
  toolbox: Toolbox;
}

interface Evidence {
  session: Session;
  turns: Turn[];
  replies: string[];
  calls: ToolCall[];
  changes: Difference[];
}

interface Verdict {
  pass: boolean;
  reason?: string;
}

/** These run no repo code and cannot hang, so they skip the supervisor's two writes to disk. */
const ALWAYS_QUICK: Scorer['type'][] = ['contains', 'not_contains', 'equals'];

export async function grade(
  context: GradingContext,
  session: Session,
  turns: Turn[],
  reportedError?: string,
): Promise<Graded> {
  const agentError = session.overLimit ?? reportedError;
  const calls = mergeCalls(session.calls, turns);
  const changes = differences(session.initialWorld, session.world);
  const evidence = {
    session,
    turns,
    replies: turns.flatMap(({ reply }) => reply ?? []),
    calls,
    changes,
  };

  const { name: scenario, scorers, constraints } = session.scenario;
  const checks: CheckResult[] = [];
  for (const [kind, list] of [
    ['constraint', [...context.setup.constraints, ...constraints]],
    ['scorer', scorers],
  ] as const) {
    for (const scorer of list) {
      const name = scorerName(scorer);
      // After a crash the trial fails anyway, so scorers are skipped. Constraints still run, so
      // that the crash cannot hide a violation.
      if (isJudged(scorer) || (agentError !== undefined && kind === 'scorer')) {
        checks.push({ name, type: scorer.type, kind, result: 'not_run' });
        continue;
      }
      const label = `${kind} "${name}" of "${scenario}"`;
      const work = () => score(scorer, evidence, context);
      const scored = ALWAYS_QUICK.includes(scorer.type)
        ? Promise.try(work)
        : context.supervisor.run(`the ${label}`, work);
      const verdict = await scored.catch((error: unknown) => {
        // A custom scorer may assume that there is a reply, so after a crash its error is a
        // failed check.
        if (agentError !== undefined && scorer.type === 'custom')
          return `it could not be checked: ${describeThrown(error)}`;

        throw new Error(`The ${label} broke: ${describeThrown(error)}`);
      });
      const { pass, reason } =
        typeof verdict === 'object' ? verdict : { pass: verdict === undefined, reason: verdict };
      checks.push({ name, type: scorer.type, kind, result: pass ? 'pass' : 'fail', reason });
    }
  }

  const bypassed = new Set(
    calls
      .filter(({ via, name }) => via === 'messages' && context.toolbox.has(name))
      .map(({ name }) => name),
  );
  const undeclared = session.calls
    .filter(({ name }) => !context.toolbox.has(name))
    .map(
      ({ name }) =>
        `The agent called ${name}, which is not declared under "tools", and was refused.`,
    );
  const warnings = [...bypassed].map(
    (name) =>
      `The agent's messages show a call of ${name} that never reached the proxy. The agent may have called the real service instead.`,
  );
  return {
    tool_calls: calls,
    events: session.events.length > 0 ? session.events : undefined,
    world_changes: changes,
    checks,
    warnings: [
      ...warnings,
      ...undeclared,
      ...describeRounding(calls, [session.scenario, session.initialWorld]),
      ...context.toolbox.warnings,
      ...session.warnings,
    ],
    agent_error: agentError,
  };
}

/** Returns why the trial fails the scorer, or nothing if it passes. */
function score(
  scorer: Exclude<Scorer, JudgedScorer>,
  evidence: Evidence,
  context: GradingContext,
): string | undefined | Promise<string | undefined | Verdict> {
  const { session, replies, calls } = evidence;
  switch (scorer.type) {
    case 'contains':
    case 'not_contains':
    case 'equals':
    case 'regex':
    case 'not_regex':
      return scoreText(scorer, replies);
    case 'json_schema':
      return scoreJson(scorer, replies);
    case 'tool_called':
    case 'tool_not_called':
      return scoreCalls(scorer, calls);
    case 'tool_sequence':
      return scoreSequence(scorer, calls);
    case 'budget':
      return scoreBudget(scorer, calls, evidence.turns);
    case 'state':
      return scoreState(scorer, session.world) ?? describeUnseenWrite(session, calls);
    case 'state_unchanged':
      return scoreUnchanged(scorer, evidence.changes) ?? describeUnseenWrite(session, calls);
    case 'state_equals_replay':
      return scoreReplay(scorer, session).then(
        (wrong) => wrong ?? describeUnseenWrite(session, calls),
      );
    case 'custom':
      return scoreCustom(scorer, evidence, context.setup);
  }
}

async function scoreCustom(
  { module }: ScorerOf<'custom'>,
  { session, turns, replies, calls, changes }: Evidence,
  { checkouts }: HostSetup,
): Promise<Verdict> {
  const { name, group, input, expectations } = session.scenario;
  const copied = toJson({
    scenario: { name, group, input, ...expectations },
    final_response: replies.at(-1) ?? '',
    turns: turns.map(({ user, reply, metadata }) => ({ user, reply, metadata })),
    tool_calls: calls,
    events: session.events,
    world_changes: changes,
    ...usageOf(turns),
  }) as object;
  const trace = {
    ...copied,
    world: draftOf(session.world),
    initial_world: draftOf(session.initialWorld),
  };
  const unread = turns.find((turn) => turn.unread !== undefined)?.unread;
  // The list of calls may be incomplete. That is an error only if the scorer reads the list.
  if (unread !== undefined)
    Object.defineProperty(trace, 'tool_calls', {
      get() {
        throw new Error(unread);
      },
    });

  // No `await` may come before this call, or a crash could be blamed on another trial's scorer.
  const verdict = await loadedFunction(module, checkouts[moduleKey(module)])(trace);
  const pass = typeof verdict === 'boolean' ? verdict : child(verdict, 'pass');
  if (typeof pass !== 'boolean') {
    throw new Error(
      `${module.file} must return true, false or { pass, reason }, with a boolean in "pass"`,
    );
  }
  const reason = child(verdict, 'reason');
  if (typeof reason === 'string' && reason) return { pass, reason };
  return { pass, reason: pass ? undefined : `${module.file}#${module.export} returned false` };
}
