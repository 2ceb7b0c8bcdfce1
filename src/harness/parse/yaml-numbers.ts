// Which unquoted values in YAML are numbers, and which only look like them.
import type { intCoreTag } from 'js-yaml';
import { BOUNDS } from '../../schema/json/dialects.js';
import { isHuge, readNumber } from '../../schema/json/integers.js';

/** YAML would read each of these as a number that is written quite differently. */
const CODE = new RegExp(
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
const NAMES_A_THING = /(^|[^a-z])(id|sku|code|ref|version|release|section)s?$/i;

/** `1.10` is an amount under `price`, but under `version` or `order_id` it is not 1.1. */
export function isCodeNotNumber(spelling: string, field: string): boolean {
  // A schema goes to the agent's provider as it is, so `maximum: 1e6` has to be a number there.
  if (CODE.test(spelling)) return !BOUNDS.includes(field);
  return (
    ENDS_IN_ZERO.test(spelling) && NAMES_A_THING.test(field.replace(/(?<=[a-z])[A-Z]/g, '_$&'))
  );
}

/** The same tag, except that a long integer is not rounded. */
export function keepingDigits(tag: typeof intCoreTag) {
  const resolve = (...args: Parameters<typeof tag.resolve>) => {
    const value = tag.resolve(...args);
    const exact = isHuge(value) ? readNumber(args[0]) : undefined;
    return typeof exact === 'bigint' ? exact : value;
  };
  return { ...tag, resolve };
}
