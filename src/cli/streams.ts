import fs from 'node:fs';
import { errorCode } from '../store/files.ts';
import { pause } from '../store/pause.ts';

// Straight to the descriptors: setting up process.stdout and process.stdin costs more than the hook's whole budget.
// The calls that take a list of buffers check less than readSync and writeSync, so Node compiles less for them.

/** Repeats a call on a descriptor that the parent process left non-blocking. */
function patiently(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) === 'EPIPE' || errorCode(error) === 'EOF') return 0;
      if (errorCode(error) !== 'EAGAIN') throw error;
      pause(1);
    }
  }
}

export function write(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0, wrote = 1; done < bytes.length && wrote; done += wrote) {
    try {
      wrote = patiently(() => fs.writevSync(descriptor, [done ? bytes.subarray(done) : bytes]));
    } catch (error) {
      // There is nowhere left to say that standard error is full or gone, and the exit code still tells.
      if (descriptor === 2) return;
      throw Object.assign(error as Error, { path: 'stdout' });
    }
  }
}

/** Null past the limit. */
export function readStandardInput(limitMb: number): Uint8Array | null {
  let bytes: Uint8Array = new Uint8Array(16_384);
  for (let length = 0; ; ) {
    const size = patiently(() => fs.readvSync(0, [bytes.subarray(length)]));
    if (!size) return bytes.subarray(0, length);
    length += size;
    if (length > limitMb * 2 ** 20) return null;
    if (length === bytes.length) bytes = Buffer.concat([bytes], 2 * length);
  }
}
