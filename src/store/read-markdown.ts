import { markdownExcess } from '../documents/limits.ts';
import { conflictIn } from '../documents/merge-conflict.ts';
import { type Refusal, refuse } from '../engine/finding.ts';
import { readDocument } from './documents.ts';

/** A document that a gate will parse. Both sides of a conflict would pass for requirements, so one is refused. */
export function readMarkdown(root: string, file: string): string | null | Refusal {
  const text = readDocument(root, file);
  const fault = typeof text === 'string' && (markdownExcess(text) ?? conflictIn(text));
  return fault ? refuse('gate', { ...fault, path: file }) : text;
}
