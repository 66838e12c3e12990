import { withoutMarkedBlock } from '../../documents/marked-block.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import { entriesOf } from '../read-user-plugin.ts';
import { unregisterHook } from '../register-hook.ts';
import type { Trace } from './find.ts';
import { BRIDGE, RIVALS } from './layouts.ts';

/** A file of the user's without an older tool's entries. Null when it held nothing else. */
export function stripEntries({ tool, kind, path }: Trace, text: string): string | null | Refusal {
  const rivals = RIVALS.filter(({ name }) => name === tool);
  if (kind === 'bridge') {
    const rest = withoutMarkedBlock(text, BRIDGE.marks);
    // dsh does not start when the file is no list.
    return !entriesOf(rest) && entriesOf(`${rest}[]\n`) ? `${rest}[]\n` : rest;
  }
  if (kind === 'block') {
    const rest = rivals.flatMap(({ blocks }) => blocks).reduce((left, marks) => withoutMarkedBlock(left, marks), text);
    return rest.trim() ? rest : null;
  }
  return rivals.reduce<string | Refusal>(
    (rest, { hook }) => (isRefusal(rest) ? rest : unregisterHook(path, rest, null, (entry) => hook.test(entry))),
    text,
  );
}
