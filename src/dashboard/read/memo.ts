/** Keeps a value for each key while its stamp, usually some stat signatures, stays the same. */
export type Memo<Value> = (key: string, stamp: string, read: () => Value | Promise<Value>) => Promise<Value>;

/** Beyond `most` keys, the one unused for longest is dropped. A failed read is not kept. */
export function memo<Value>(most: number): Memo<Value> {
  const kept = new Map<string, { stamp: string; value: Value }>();
  return async (key, stamp, read) => {
    const last = kept.get(key);
    const entry = last?.stamp === stamp ? last : { stamp, value: await read() };
    kept.delete(key);
    kept.set(key, entry);
    const [oldest] = kept.keys();
    if (kept.size > most && oldest !== undefined) kept.delete(oldest);
    return entry.value;
  };
}
