import { type Language, say } from '../../../content/index.ts';
import { type Finding, message } from '../../engine/finding.ts';
import type { Problem } from '../views.ts';

/** An exception as a finding, so that one unreadable change hides no other. */
export const failure = (error: unknown): Finding =>
  message('view-unreadable', { cause: error instanceof Error ? error.message : String(error) });

export const problemOf = (language: Language, finding: Finding): Problem => ({
  text: say(language, finding),
  path: finding.path ?? null,
  line: finding.line ?? null,
});
