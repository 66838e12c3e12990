import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isSecretFile, redact } from './redact.ts';

/** SVG is not here, because it can hold scripts. */
const MEDIA_NAME = /\.(?:png|jpe?g|gif|webp|avif|mp4|mov|webm|pdf)$/i;
/** How those formats begin, in hex. Text under such a name would escape redaction. */
const MEDIA_START = /^(?:89504e47|ffd8ff|47494638|52494646|.{8}66747970|1a45dfa3|25504446)/;
const TEXT_NAME = /\.(?:txt|log|md|json|jsonl|ndjson|xml|csv|tsv|tap|ya?ml|diff|info|lcov)$/i;
/** A browser's saved session, whose values no pattern would know for secrets. */
const SESSION = /"cookies"\s*:\s*\[\s*\{|"localStorage"\s*:\s*\[\s*\{/;

export const isMedia = (file: string): boolean => MEDIA_NAME.test(file);

/**
 * A check's output in a form that is safe to commit, or null when it has none.
 * Text is named `.txt`, so that no browser, agent or build tool acts on it.
 */
export function fitToCommit(
  root: string,
  file: string,
  read: () => Buffer | null,
): { name: string; bytes: Buffer } | null {
  const bytes = (isMedia(file) || TEXT_NAME.test(file)) && !isSecretFile(file.toLowerCase()) ? read() : null;
  if (!bytes) return null;
  const name = path.posix.basename(file);
  if (isMedia(file)) return MEDIA_START.test(bytes.toString('hex', 0, 8)) ? { name, bytes } : null;
  // PowerShell redirects output as UTF-16.
  const text = new TextDecoder(bytes.toString('hex', 0, 2) === 'fffe' ? 'utf-16le' : 'utf-8').decode(bytes);
  if (text.includes('\0') || SESSION.test(text)) return null;
  const clean = redact(root, stripVTControlCharacters(text)).replaceAll('\r\n', '\n');
  return { name: name.replace(/(?:\.txt)?$/i, '.txt'), bytes: Buffer.from(clean) };
}
