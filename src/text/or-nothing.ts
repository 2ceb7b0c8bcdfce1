/** For work whose failure needs no explaining, such as reading a file that may have just gone. */
export function orNothing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
