/** Compares by code unit, so that digests and choices are the same in every locale. */
export function byText<Item>(textOf: (item: Item) => string): (one: Item, other: Item) => number {
  return (one, other) => {
    const [left, right] = [textOf(one), textOf(other)];
    return Number(left > right) - Number(left < right);
  };
}
