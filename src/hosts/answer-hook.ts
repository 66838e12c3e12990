import type { HookEvent, Reply } from '../guard/events.ts';
import { respond } from '../guard/respond.ts';
import type { LoadChanges } from '../guard/services.ts';
import type { Dialect, HookOutput } from './platform.ts';

/** One hook call, from the host's payload to its reply. */
export async function answerHook(
  platform: string,
  dialect: Dialect,
  payload: unknown,
  changes: LoadChanges,
): Promise<HookOutput> {
  const event = dialect.decode(payload);
  return dialect.encode(event && (await respond({ platform, ...event }, changes)), payload);
}

/**
 * The same call from inside a host. There an exception would refuse the tool or lose the user's prompt, so a failure
 * goes to `warn` and is no objection, like a hook command that crashed. The gate still sees what was written.
 */
export function inProcess<Payload>(
  platform: string,
  decode: (payload: Payload) => HookEvent | null,
  changes: LoadChanges,
  warn: (text: string) => unknown,
): (payload: Payload) => Promise<Reply> {
  return async (payload) => {
    try {
      const event = decode(payload);
      return event && (await respond({ platform, ...event }, changes));
    } catch (error) {
      warn(String((error as Error).stack ?? error));
      return null;
    }
  };
}
