import type { ToolCall } from '../../../schema/trace.js';
import type { SideName } from '../../../schema/trial.js';
import { clip, oneLine } from '../../../text/phrases.js';
import { MarkedText } from './marked-text.js';
import type { Alignment, Pair, Step } from './steps.js';

const LONGEST_INLINE = 160;

const SPEAKERS = { user: 'User', reply: 'Agent', error: 'Error' };

const ROUTES: Partial<Record<ToolCall['via'], string>> = {
  injected: 'injected fault',
  precondition: 'precondition failed',
  refused: 'refused',
  simulated: 'simulated',
  passthrough: 'real service',
  messages: 'reported by the agent',
};

export function Conversation({ alignment, sides }: { alignment: Alignment; sides: SideName[] }) {
  const { turns, landmarks } = alignment;
  return (
    <section class={`conversation sides-${sides.length}`}>
      <h3>Conversation</h3>
      <SideTitles sides={sides} />
      {turns.map((pairs, turn) => (
        <>
          {turns.length > 1 && <h4>Turn {turn + 1}</h4>}
          {pairs.map((pair) => (
            <>
              {landmarks
                .filter((landmark) => landmark.pair === pair)
                .map(({ id, title }) => (
                  <p class="divergence" id={id} tabIndex={-1}>
                    {title}
                  </p>
                ))}
              <PairView pair={pair} sides={sides} />
            </>
          ))}
        </>
      ))}
    </section>
  );
}

/** The step that most likely explains the result, repeated at the top so that it is seen without scrolling. */
export function Excerpt({
  alignment: { landmarks },
  sides,
}: {
  alignment: Alignment;
  sides: SideName[];
}) {
  const last = landmarks.at(-1);
  if (!last)
    return sides.length > 1 ? <p class="quiet">These two trials say and do the same.</p> : null;
  return (
    <section class={`excerpt sides-${sides.length}`}>
      <h3>{last.title}</h3>
      <SideTitles sides={sides} />
      <PairView pair={last.pair} sides={sides} />
      <p class="jumps">
        <span class="quiet">In the conversation:</span>
        {landmarks.map(({ id, title }) => (
          <button onClick={() => document.getElementById(id)?.focus()}>{title} ↓</button>
        ))}
      </p>
    </section>
  );
}

function SideTitles({ sides }: { sides: SideName[] }) {
  return (
    <div class="pair titles" aria-hidden="true">
      {sides.map((side) => (
        <span>{side}</span>
      ))}
    </div>
  );
}

function PairView({ pair, sides }: { pair: Pair; sides: SideName[] }) {
  const isEvent = (pair.base ?? pair.head)?.kind === 'event';
  return (
    <div class={`pair ${pair.differs ?? (isEvent ? 'events' : 'alike')}`}>
      {sides.map((side) => {
        const step = pair[side];
        const other = pair.differs && pair[side === 'base' ? 'head' : 'base'];
        return (
          <div class={`step ${side} ${step?.kind ?? 'absent'}`}>
            <span class="side">{side}</span>
            {step ? <StepView step={step} other={other} side={side} /> : 'nothing here'}
          </div>
        );
      })}
    </div>
  );
}

function StepView({ step, other, side }: { step: Step; other?: Step; side: SideName }) {
  if (step.kind === 'call')
    return (
      <CallView
        call={step.call}
        other={other?.kind === 'call' ? other.call : undefined}
        side={side}
      />
    );
  if (step.kind === 'event')
    return (
      <>
        <span class="speaker">Event</span> <code>{step.event.kind}</code> {step.event.actor}
        <Value value={step.event.payload} side={side} />
      </>
    );
  return (
    <>
      <span class="speaker">{SPEAKERS[step.kind]}</span>
      <p class="text" dir="auto">
        <MarkedText
          text={step.text}
          other={other?.kind === step.kind ? other.text : undefined}
          side={side}
        />
      </p>
    </>
  );
}

function CallView({ call, other, side }: { call: ToolCall; other?: ToolCall; side: SideName }) {
  const tags = [
    call.actor && `by ${call.actor}`,
    ROUTES[call.via] ?? (!call.succeeded && 'failed'),
    call.changed_world && 'changed the world',
  ];
  return (
    <>
      <span class="speaker">Tool</span> <code class="tool">{call.name}</code>
      {tags.filter(Boolean).map((tag) => (
        <span class={`tag ${call.succeeded ? '' : 'bad'}`}>{tag}</span>
      ))}
      <Value label="arguments" value={call.args} other={other?.args} side={side} opens />
      <Value label="response" value={call.response} other={other?.response} side={side} />
    </>
  );
}

interface ValueProps {
  label?: string;
  value: unknown;
  /** The other side's value. Differences from it are highlighted. */
  other?: unknown;
  side: SideName;
  /** Start unfolded if the values differ. */
  opens?: boolean;
}

/** Data on one line if it is short, and folded if not. */
export function Value({ label, value, other, side, opens = false }: ValueProps) {
  const [line, otherLine] = [show(value), other === undefined ? undefined : show(other)];
  const differs = otherLine !== undefined && otherLine !== line;
  const title = label && <span class="label">{label} </span>;
  if (Math.max(line.length, otherLine?.length ?? 0) <= LONGEST_INLINE)
    return (
      <p class="value">
        {title}
        <MarkedText text={line} other={otherLine} side={side} />
      </p>
    );
  return (
    <details class="value" open={opens && differs}>
      <summary>
        {title}
        {differs && <span class="tag unsure">differs</span>}
        <span class="preview">{clip(oneLine(line), LONGEST_INLINE)}</span>
      </summary>
      <pre>
        <MarkedText
          text={show(value, 2)}
          other={differs ? show(other, 2) : undefined}
          side={side}
        />
      </pre>
    </details>
  );
}

function show(value: unknown, indent?: number): string {
  if (value === undefined) return 'absent';
  if (indent) return typeof value === 'string' ? value : JSON.stringify(value, null, indent);
  // With spaces between its parts, a line can wrap there.
  return JSON.stringify(value, null, 1).replace(/\n */g, ' ');
}
