// Normalises typographic characters (curly quotes, dashes, odd spaces) to plain ones for matching.
/**
 * True for a character that a check names explicitly, and that must therefore not be normalised.
 */
export type KeepPredicate = (character: string) => boolean;

export const KEEPS_NOTHING: KeepPredicate = () => false;

/** Replacements for characters that Unicode's NFKC normalisation leaves alone or maps badly. */
const PLAIN_FORMS: [RegExp, string][] = [
  [/[‘’‚‛‹›ʻʼʹ′´]/, "'"],
  [/[“”„‟«»″〝〞〟「」『』]/, '"'],
  [/[\p{Dash_Punctuation}−⁃]/u, '-'],
  [/[⁄∕]/, '/'],
  [/。/, '.'],
  [/[\u0085\u2028\u2029]/, '\n'],
  [/\s/, ' '],
  [/\p{Default_Ignorable_Code_Point}/u, ''],
];

const plainForms = new Map<string, string>();

/** The plain equivalent of a character, such as `'` for a curly apostrophe. */
export function plainCharacter(character: string): string {
  if (character <= '\x7f') return character;
  let plain = plainForms.get(character);
  if (plain === undefined) {
    plain =
      PLAIN_FORMS.find(([kind]) => kind.test(character))?.[1] ??
      character.normalize('NFKC').replace('⁄', '/');
    plainForms.set(character, plain);
  }
  return plain;
}

/**
 * Normalises quotes, dashes, letters and spaces, and drops invisible characters. Keeps line breaks.
 */
export function plainCharacters(text: string, keeps = KEEPS_NOTHING): string {
  return text
    .replace(/[^\0-\x7f]/gu, (character, at: number) => {
      if (keeps(character)) return character;
      const plain = plainCharacter(character);
      if (!/\d/.test(text.charAt(at - 1))) return plain;
      // 10² is not 102, and 100，200 is a list.
      if (/\p{No}/u.test(character)) return ` ${plain}`;
      return character === '，' && /\d/.test(text.charAt(at + 1)) ? ', ' : plain;
    })
    .normalize()
    .replace(keeps('\r') ? /\f/g : /\r\n?|\f/g, '\n')
    .replace(keeps('\t') ? / {2,}/g : /[ \t]{2,}|\t/g, ' ')
    .replace(/ \n ?|\n /g, '\n');
}

/** Normalises a dash between words (`a - b`, `a--b`) to `a-b`. */
export function tightDashes(text: string): string {
  return text.replace(/(?<=\S) -{1,3} (?=\S)|(?<=\w)--(?=\w)/g, '-');
}
