// Some frameworks have the model write its calls as text.
import { isRecord } from '../../schema/json/json.js';
import { decode } from './call-arguments.js';

/** A name has no comma, unlike the reminder of this format that CrewAI adds to an observation. */
const ACTION = /^Action: *([^\n,]{1,100})\n\s{0,9}Action Input:/m;
const NEXT_STEP = /^(?:Thought|Final Answer):/m;
const TAGGED = '<tool_call>';
const SMOLAGENTS = 'Calling tools:\n';
/** Other models' markup, and SDK objects that were turned into text. */
const OTHER_CALL =
  /<(function_calls|tool_calls?|tool_use|tool_code)>|<invoke name=|<function=|\[TOOL_CALLS\]|^```tool_(code|call)|(ToolUse|ToolCall|FunctionCall)\w{0,20}\(\s*\w+=|^function_call \{/m;

/** The calls in a model's text, as they would be listed under `tool_calls`. One that cannot be parsed stays text. */
export function callsInText(text: string): unknown[] {
  if (text.startsWith(SMOLAGENTS)) return [decode(text.slice(SMOLAGENTS.length))];
  if (text.includes(TAGGED))
    return text
      .split(TAGGED)
      .slice(1)
      .map((rest) => decode(rest.split('</tool_call>')[0]))
      .map((call) => (isRecord(call) ? call : text));
  const [, ...pieces] = text.split(ACTION);
  if (pieces.length === 0) return OTHER_CALL.test(text) ? [text] : [];
  return pieces.flatMap((name, index) => {
    if (index % 2 === 1) return [];
    const [step = ''] = (pieces[index + 1] ?? '').split(NEXT_STEP);
    const [args = '', output] = step.split(/^Observation:/m).map((part) => part.trim());
    return { name: name.trim(), args: args.replace(/^```\w*|```$/g, ''), output };
  });
}
