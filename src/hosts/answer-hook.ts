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
