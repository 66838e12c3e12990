import fs from 'node:fs';
import { textHash } from '../../engine/digest.ts';
import { isRefusal } from '../../engine/finding.ts';
import { callsHook } from '../../hosts/hook-call.ts';
import type { UserPlugin } from '../../hosts/platform.ts';
import { readDocument } from '../../store/documents.ts';
import { hookCommand, PROGRAM } from '../hook-command.ts';
import { hookParts, type Part } from '../parts.ts';
import { planUserPlugin } from '../plan-user-plugin.ts';
import { readUserPlugin } from '../read-user-plugin.ts';
import type { Host } from './result.ts';

/** What a host starts: a command line, or the text of a module. */
export type Runnable = { command: string } | { plugin: string };

/** A place where a host finds the guard. What is runnable always comes from Comet's own code, never from that place. */
export type HookEntry = { path: string } & ({ state: 'exact'; runnable: Runnable } | { state: 'absent' | 'altered' });

export function hookEntries({ platform, scope, root }: Host): HookEntry[] {
  const { userPlugin } = platform;
  // An entry that was written while Comet was on PATH is still Comet's when it no longer is.
  const forms = [hookCommand(root, scope), { program: PROGRAM, portable: true }];
  const entries = new Map<string, HookEntry>();
  for (const part of forms.flatMap((hook) => hookParts(platform, { scope, hook }))) {
    const entry = entries.get(part.path)?.state === 'exact' ? null : entryOf(root, part);
    if (entry) entries.set(part.path, entry);
  }
  return [
    ...entries.values(),
    ...(userPlugin && fs.existsSync(userPlugin.folder()) ? [inUserPlugin(userPlugin, root)] : []),
  ];
}

/** Null for a part that calls no hook, such as an ignore file. */
function entryOf(root: string, part: Part): HookEntry | null {
  const { path } = part;
  const ours = 'text' in part ? part.text : part.add(null, {});
  if (isRefusal(ours) || !callsHook(ours)) return null;
  const text = readDocument(root, path);
  if (isRefusal(text)) return { path, state: 'altered' };
  if (text === null || !callsHook(text)) return { path, state: 'absent' };
  const isExact = 'text' in part ? textHash(text) === textHash(ours) : part.add(text, {}) === text;
  if (!isExact) return { path, state: 'altered' };
  const command = ours.startsWith('{') ? commandIn(JSON.parse(ours)) : undefined;
  return { path, state: 'exact', runnable: command ? { command } : { plugin: ours } };
}

function inUserPlugin(plugin: UserPlugin, root: string): HookEntry {
  const [installed, plan] = [readUserPlugin(plugin), planUserPlugin(plugin, root)];
  if (isRefusal(installed) || isRefusal(plan)) return { path: plugin.folder(), state: 'altered' };
  const { path, text } = installed.loader;
  if (text === null) return { path, state: 'absent' };
  return text === plan.draft.read(plugin.path)
    ? { path, state: 'exact', runnable: { plugin: text } }
    : { path, state: 'altered' };
}

/** Every event of a host calls the same command, so the first stands for all. */
function commandIn(settings: unknown): string | undefined {
  if (typeof settings === 'string') return callsHook(settings) ? settings : undefined;
  return typeof settings === 'object' && settings ? Object.values(settings).map(commandIn).find(Boolean) : undefined;
}
