// Which unquoted values in YAML are numbers, and which only look like them.
import type { intCoreTag } from 'js-yaml';
import { BOUND_KEYWORDS } from '../../schema/json/dialects.js';
import { isHuge, readNumber } from '../../schema/json/integers.js';

/** Identifiers that YAML would read as numbers, which would change how they are written. */
const IDENTIFIER = new RegExp(
  `^(${[
    /[-+]?0\d+(\.\d*)?/, // A postcode: 02134.
    /\+\d+/, // A phone number: +4930123456.
    /0[xo][\da-f]+/, // An address: 0x1F.
    /\d+e\d+/, // A short hash: 12e45.
    /[-+]?\.(inf|nan)/, // JSON would turn these into null.
  ]
    .map(({ source }) => source)
    .join('|')})$`,
  'i',
);

const ENDS_IN_ZERO = /^\d+\.\d*0$/;
const IDENTIFIER_FIELD = /(^|[^a-z])(id|sku|code|ref|version|release|section)s?$/i;

/** `1.10` is an amount under `price`, but under `version` or `order_id` it is not 1.1. */
export function isIdentifierNotNumber(spelling: string, field: string): boolean {
  // A schema is sent to the agent's provider unchanged, so `maximum: 1e6` must stay a number.
  if (IDENTIFIER.test(spelling)) return !BOUND_KEYWORDS.includes(field);
  return (
    ENDS_IN_ZERO.test(spelling) && IDENTIFIER_FIELD.test(field.replace(/(?<=[a-z])[A-Z]/g, '_$&'))
  );
}

/** Wraps a YAML number tag so that a long integer becomes a BigInt instead of being rounded. */
export function keepingDigits(tag: typeof intCoreTag) {
  const resolve = (...args: Parameters<typeof tag.resolve>) => {
    const value = tag.resolve(...args);
    const exact = isHuge(value) ? readNumber(args[0]) : undefined;
    return typeof exact === 'bigint' ? exact : value;
  };
  return { ...tag, resolve };
}
