import fs from 'node:fs';
import { errorCode } from '../store/files.ts';

// Straight to the descriptors: setting up process.stdout and process.stdin costs more than the hook's whole budget.

/** Repeats a call on a descriptor that the parent process left non-blocking. */
function patiently(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) === 'EPIPE' || errorCode(error) === 'EOF') return 0;
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function write(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0, wrote = 1; done < bytes.length && wrote; done += wrote) {
    wrote = patiently(() => fs.writeSync(descriptor, bytes, done));
  }
}

export function readStandardInput(): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    const size = patiently(() => fs.readSync(0, chunk));
    if (!size) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, size));
  }
}
