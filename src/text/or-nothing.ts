/**
 * Returns undefined if `work` throws. For expected failures, such as reading a just-deleted file.
 */
export function orNothing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
