import os from 'node:os';
import type { MessageId } from '../../../content/index.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { DialectName } from '../../hosts/platform.ts';
import { sideBySide } from '../../store/side-by-side.ts';
import { type HookEntry, hookEntries } from './hook-entries.ts';
import { type Check, fail, type Host, inScope, pass, type Result } from './result.ts';
import { tryGuard } from './try-guard.ts';

const SAID_LENGTH = 160;

/** Has each host's installed hook refuse a write. */
export const guard: Check = async ({ hosts }) => {
  const tried = new Map<Host, Result | null>();
  await sideBySide(hosts, os.availableParallelism(), async (host) => {
    const { dialect } = host.platform;
    const entries = hookEntries(host);
    if (dialect && entries.length) tried.set(host, await faultOf(host, dialect, entries));
  });
  const listing = (id: MessageId, chosen: Host[]): Result[] =>
    chosen.length ? [pass(message(id, { hosts: abridge(chosen.map(({ platform }) => platform.name)) }))] : [];
  const hookless = hosts.filter((host) => !tried.has(host) && !host.platform.userPlugin);
  return [
    ...listing(
      'doctor-guard',
      hosts.filter((host) => tried.get(host) === null),
    ),
    ...hosts.flatMap((host) => {
      const fault = tried.get(host);
      return fault ? { ...fault, host: host.platform.id } : [];
    }),
    ...listing('doctor-guard-none', hookless),
  ];
};

async function faultOf({ platform, scope }: Host, dialect: DialectName, entries: HookEntry[]): Promise<Result | null> {
  const { id, name: host } = platform;
  const remedy = inScope(scope, 'init', '--platform', id);
  const altered = entries.find(({ state }) => state === 'altered');
  if (altered) return fail({ ...message('guard-altered', { host }), path: altered.path }, { remedy });
  // A host that reads several files needs the hook in one.
  const exact = entries.filter((entry) => entry.state === 'exact');
  if (!exact.length) return fail({ ...message('guard-absent', { host }), path: entries[0]?.path }, { remedy });
  for (const { path, runnable } of new Map(exact.map((entry) => [JSON.stringify(entry.runnable), entry])).values()) {
    const ran = await tryGuard(id, dialect, runnable);
    if (!ran) continue;
    const said = (ran.stderr.trim() || ran.stdout.trim()).split('\n')[0]?.slice(0, SAID_LENGTH) || '-';
    return fail({ ...message(ran.timedOut ? 'guard-hangs' : 'guard-silent', { host, said }), path });
  }
  return null;
}
