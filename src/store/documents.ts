import fs from 'node:fs';
import path from 'node:path';
import { type Refusal, refuse } from '../engine/finding.ts';
import { errorCode, ifPresent } from './files.ts';

export const DOCUMENT_MB = 16;
/** A state holds the items of its documents, with a reason and a note for each. */
export const STATE_MB = 64;
// The byte-order mark is kept, so that text written back has the bytes that were read.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Reads a file that a person may have saved: null when it is not there, a refusal when it is not usable text. */
export function readDocument(root: string, file: string, limitMb = DOCUMENT_MB): string | null | Refusal {
  const absolute = path.resolve(root, file);
  const stat = ifPresent(() => fs.statSync(absolute));
  if (!stat) return null;
  if (stat.isDirectory()) return refuse('gate', { id: 'not-a-file', path: file });
  const limit = limitMb * 2 ** 20;
  if (stat.size > limit) return tooLarge(file, limitMb);
  try {
    const bytes = ifPresent(() => (stat.isFile() ? fs.readFileSync(absolute) : readStart(absolute, limit + 1)));
    if (bytes && bytes.length > limit) return tooLarge(file, limitMb);
    // No text holds a NUL. Lines that PowerShell's `>>` appended do, and every reader would pass over them.
    return bytes?.includes(0) ? refuse('gate', { id: 'not-utf8', path: file, line: 1 }) : bytes && decode(bytes, file);
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    return refuse('gate', { id: 'file-unreadable', params: { code }, path: file });
  }
}

export const tooLarge = (path: string, limit: number): Refusal =>
  refuse('gate', { id: 'file-too-large', params: { limit }, path });

/** A pipe or a device has no size, and may have no end. */
function readStart(absolute: string, most: number): Buffer {
  const [stream, bytes] = [fs.openSync(absolute, 'r'), Buffer.allocUnsafe(most)];
  try {
    let length = 0;
    for (let size = 1; size && length < most; length += size)
      size = fs.readSync(stream, bytes, length, most - length, null);
    return bytes.subarray(0, length);
  } finally {
    fs.closeSync(stream);
  }
}

/** The same for a reader that can do without the file: null also when it is not usable text. */
export function readText(root: string, file: string): string | null {
  const text = readDocument(root, file);
  return typeof text === 'string' ? text : null;
}

export function decode(bytes: Uint8Array, file: string): string | Refusal {
  try {
    return utf8.decode(bytes);
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    return refuse('gate', { id: 'not-utf8', path: file, line: 1 });
  }
}
