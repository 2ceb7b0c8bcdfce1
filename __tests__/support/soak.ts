/** `npm run soak` repeats the tests that rely on chance many more times. */
export function timesOf(usually, inSoak) {
  return process.env.SOAK ? inSoak : usually;
}
