import fs from 'node:fs';
import { ifPresent } from '../store/files.ts';

/** The last `limit` bytes of a log or report, or null when it is not there. */
export function readEnd(file: string, limit: number): { text: string; size: number; isCut: boolean } | null {
  const stream = ifPresent(() => fs.openSync(file, 'r'));
  if (stream === null) return null;
  try {
    const { size } = fs.fstatSync(stream);
    const bytes = Buffer.alloc(Math.min(size, limit));
    const text = bytes.toString('utf8', 0, fs.readSync(stream, bytes, 0, bytes.length, size - bytes.length));
    return { text: text.replace(/^\ufeff/, ''), size, isCut: size > limit };
  } finally {
    fs.closeSync(stream);
  }
}
