// Tells "sorry, apologize", which is two phrases, from "Yes, it is approved", which is one.

export const QUOTED = /^(?!'.*' ?[,;] ?')["“„«‘']\s*([^"“”]+?)\s*["”“»’']$/;

/** A comma inside a number or a date separates nothing, and nor does one inside quotes. */
const ITEM =
  /\s*(?:["“][^"“”]+["”](?=\s*(?:[,;|]|$))|(?:(?<=\d),(?=\d{2,3}(?!\d))|(?<=\p{Lu}\p{L}{2,8}\.? \d\d?),(?= \d{4})|(?<!\s)\/|(?<=\s)\/(?!\s)|[^,;|/，；、])+)/gu;

const INTERJECTION = /^(yes|no|oh|ok|okay|well|sure|hi|hello|hey|please|thanks|inc|ltd|llc)\W*$/i;
const CONNECTIVE = /^(but|so|because|which|who|though|although|however|then|if|please)\s/i;
const CLAUSE = /^(i|we|you|your|it|that|this|there|the)\b\S*( \S+){2}/i;

/**
 * The phrases that a line lists, or undefined if it is one phrase. With `wordsOnly`, only single
 * lower-case words or quoted phrases count as a list. That is for authors who have already
 * separated their phrases, with a YAML list or line breaks.
 */
export function listedPhrases(line: string, { wordsOnly = false } = {}): string[] | undefined {
  const inner = line.replace(/^\[(.*,.*)\]$/, '$1');
  const items = (inner.match(ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
  if (items.length < 2 || /[{}<>=]|:\/\/|^\|/.test(line)) return undefined;
  const phrases = items.map((item, at) =>
    item.replace(at === items.length - 1 ? /^(or|and) / : /^/, '').replace(QUOTED, '$1'),
  );
  if (items.every((item) => QUOTED.test(item))) return phrases;
  if (phrases.some((phrase) => !/\p{L}|\d\d/u.test(phrase)) || isSentence(items)) return undefined;
  return wordsOnly && !phrases.every((phrase) => /^[\p{Ll}\p{Lo}'’-]+$/u.test(phrase))
    ? undefined
    : phrases;
}

function isSentence([first = '', ...rest]: string[]): boolean {
  if (rest.length === 1 && [first, ...rest].some((item) => INTERJECTION.test(item))) return true;
  if (rest.some((item) => CONNECTIVE.test(item))) return true;
  // "I am sorry, I cannot help" is a list: both parts start with the same word.
  const opening = (text: string) => /^\p{L}*/u.exec(text)?.[0].toLowerCase();
  const continues = (item: string) => CLAUSE.test(item) && opening(item) !== opening(first);
  return /^\p{Lu}/u.test(first) && rest.length === 1 && rest.every(continues);
}
