export async function uploadAll(files, upload, { limit = 4, signal } = {}) {
  if (!Number.isInteger(limit) || limit < 1) throw new RangeError('The limit must be a positive integer');
  const results = [];
  const errors = [];
  let next = 0;
  async function work() {
    while (next < files.length && errors.length === 0 && !signal?.aborted) {
      const index = next++;
      try {
        results[index] = await upload(files[index]);
      } catch (error) {
        errors.push(signal?.aborted ? signal.reason : error);
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(limit, files.length) }, work));
  if (errors.length > 0) throw errors[0];
  signal?.throwIfAborted();
  return results;
}
