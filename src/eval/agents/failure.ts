import path from 'node:path';
import { type Language, say } from '../../../content/index.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { Launch } from '../../hosts/platform.ts';
import type { Ran } from '../../store/run-program.ts';
import type { Turn } from '../records.ts';

export type Ending = Pick<Turn, 'ended' | 'reply'>;

export const NOTHING_HEARD = { session: null, tokens: null, costUsd: null, turns: 0, transcript: [] };

export const failure = (language: Language, why: Message): Ending => ({ ended: 'error', reply: say(language, why) });

/** How a program ended that gave no answer. */
export function unanswered(language: Language, { argv: [program = ''] }: Launch, ran: Ran): Ending {
  if (ran.timedOut) return { ended: 'timeout', reply: '' };
  if (ran.missing) return failure(language, message('agent-missing', { program }));
  const output = (ran.stderr.trim() || ran.stdout.trim()).slice(-600);
  return failure(
    language,
    message('agent-crashed', { program: path.basename(program), code: ran.code ?? '-', output }),
  );
}
