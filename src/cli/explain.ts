import type { MessageId } from '../../content/index.ts';
import { type Finding, message } from '../engine/finding.ts';

const CAUSES: Record<string, MessageId> = {
  ENOGIT: 'git-missing',
  EPAYLOAD: 'payload-too-large',
  ESTATE: 'state-too-large',
  ENOSPC: 'disk-full',
  EDQUOT: 'disk-full',
  EROFS: 'access-denied',
  EACCES: 'access-denied',
  EPERM: 'access-denied',
  EBUSY: 'access-denied',
};

/** What an exception means to the user. One with no system's code is a bug. */
export function explain(error: unknown, command: string, verbose: boolean): Finding {
  if (!(error instanceof Error)) return message('internal', { reason: String(error) });
  const { code, syscall, path, message: said, stack } = error as NodeJS.ErrnoException;
  const reason = verbose ? String(stack) : path && !said.includes(path) ? `${said} '${path}'` : said;
  // Node reports a missing parent, and not why that could not be made.
  if (code === 'ENOENT' && syscall === 'mkdir') return message('access-denied', { reason: `mkdir '${path}'` });
  if (code) return message(CAUSES[code] ?? 'system-failed', { reason });
  return message(command === 'hook' && error instanceof SyntaxError ? 'payload-invalid' : 'internal', { reason });
}
