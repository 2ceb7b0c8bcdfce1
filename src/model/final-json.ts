import { parseJson } from '../schema/json/json.js';

/** Where a model's thinking ends. Some chat templates leave the opening tag out of the reply. */
const END_OF_THINKING =
  /<\/(?:\w+:)?(?:think|thinking|thought|reasoning)>|\[\/THINK\]|◁\/think▷|<\|channel\|>final(?:\s?<\|constrain\|>\w+)?<\|message\|>/gi;

/**
 * The JSON that a reply ends with, after any thinking. Everything after the closing tag must parse,
 * so neither a draft in the thinking nor a quoted tag can be mistaken for the answer.
 */
export function finalJson(reply: string): string {
  const starts = [...reply.matchAll(END_OF_THINKING)].map((tag) => tag.index + tag[0].length);
  for (const start of [0, ...starts]) {
    const rest = withoutFence(reply.slice(start).trim());
    if (parseJson(rest) !== undefined) return rest;
  }
  return reply;
}

function withoutFence(text: string): string {
  return text.replace(/^```(json)?/i, '').replace(/```$/, '');
}
