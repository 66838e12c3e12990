import fs from 'node:fs';
import path from 'node:path';
import { type Refusal, refuse } from '../engine/finding.ts';
import { errorCode, ifPresent } from './files.ts';

const LIMIT_MB = 16;
// The byte-order mark is kept, so that text written back has the bytes that were read.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Reads a file that a person may have saved: null when it is not there, a refusal when it is not usable text. */
export function readDocument(root: string, file: string): string | null | Refusal {
  const absolute = path.resolve(root, file);
  const stat = ifPresent(() => fs.statSync(absolute));
  if (!stat) return null;
  if (stat.isDirectory()) return refuse('gate', { id: 'not-a-file', path: file });
  if (stat.size > LIMIT_MB * 2 ** 20) {
    return refuse('gate', { id: 'file-too-large', params: { limit: LIMIT_MB }, path: file });
  }
  try {
    const bytes = ifPresent(() => fs.readFileSync(absolute));
    // No text holds a NUL. Lines that PowerShell's `>>` appended do, and every reader would pass over them.
    return bytes?.includes(0) ? refuse('gate', { id: 'not-utf8', path: file, line: 1 }) : bytes && decode(bytes, file);
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    return refuse('gate', { id: 'file-unreadable', params: { code }, path: file });
  }
}

export function decode(bytes: Uint8Array, file: string): string | Refusal {
  try {
    return utf8.decode(bytes);
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    return refuse('gate', { id: 'not-utf8', path: file, line: 1 });
  }
}
