import { createHash } from 'node:crypto';

const PAUSE_MS = 2000;
/** A slow reading earns a longer pause, so that polling takes at most a fifth of the time. */
const REST = 4;

/**
 * Reads again and again until the returned function is called, and tells when a reading differs from the last.
 * The first always does, since nobody knows what the page saw before it. A failure is a reading like any other.
 */
export function poll(read: () => Promise<unknown>, onDifference: () => void): () => void {
  let last: string | undefined;
  let timer: NodeJS.Timeout | undefined = setTimeout(compare, PAUSE_MS);

  async function compare(): Promise<void> {
    const started = performance.now();
    const reading = JSON.stringify([await read().catch(String)]);
    if (!timer) return;
    const digest = createHash('sha256').update(reading).digest('hex');
    if (digest !== last) onDifference();
    last = digest;
    timer = setTimeout(compare, Math.max(PAUSE_MS, REST * (performance.now() - started)));
  }

  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
