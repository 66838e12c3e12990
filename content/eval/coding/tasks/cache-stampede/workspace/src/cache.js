export function createCache(load, { ttl, now = Date.now }) {
  const entries = new Map();
  return {
    async get(key) {
      const entry = entries.get(key);
      if (entry?.value && now() < entry.expires) return entry.value;
      const expires = now() + ttl;
      const value = await load(key);
      entries.set(key, { value, expires });
      return value;
    },
    invalidate(key) {
      entries.delete(key);
    },
  };
}
