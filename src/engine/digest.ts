/** SHA-256 in hex. The crypto module is loaded on first use, because `status` and the hook need none. */
export function sha256(content: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex');
}

/** A hash of JSON data that does not depend on the order of keys. */
export function digest(value: unknown): string {
  return sha256(
    JSON.stringify(value, (_key, part: unknown) =>
      part && typeof part === 'object' && !Array.isArray(part)
        ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
        : part,
    ),
  );
}

/** A hash of a text file that every checkout agrees on. */
export function textHash(text: string): string {
  return sha256(text.replaceAll('\r\n', '\n'));
}
