/** `npm run soak` repeats the tests that rely on chance many more times. */
export function timesOf(usually, inSoak) {
  return process.env.SOAK ? inSoak : usually;
}

/**
 * For a test with variants, such as two databases. Usually each case gets one variant, in turn, so
 * that every case and every variant is tested. A soak tests every case with every variant.
 */
export function inTurn(cases, variants) {
  return cases.flatMap((each, index) =>
    timesOf([variants[index % variants.length]], variants).map((variant) => [each, variant]),
  );
}
