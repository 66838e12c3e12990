export function createCache(load, { ttl, now = Date.now }) {
  const entries = new Map();
  async function fill(key, entry) {
    try {
      const value = await load(key);
      entry.expires = now() + ttl;
      return value;
    } catch (error) {
      entry.expires = -Infinity;
      throw error;
    }
  }
  return {
    get(key) {
      const cached = entries.get(key);
      if (cached && now() < cached.expires) return cached.value;
      const entry = { expires: Infinity };
      entries.set(key, entry);
      entry.value = fill(key, entry);
      return entry.value;
    },
    invalidate(key) {
      entries.delete(key);
    },
  };
}
