/** Returns the value cached under `key`, and calls `make` to create it the first time. */
export function memo<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
