import fs from 'node:fs';
import path from 'node:path';
import { appendRuntime, ifPresent, listFolder, realPath, relativeTo } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import { optional } from '../store/optional.ts';
import { EVENTS } from '../store/paths.ts';
import type { Reply } from './events.ts';
import { isIgnored } from './ignored.ts';
import { judgeWrite } from './judge-write.ts';
import type { Policy } from './policy.ts';
import type { Touch } from './shell/read-command.ts';
import { timestamp } from './timestamp.ts';

/** Beyond this many entries a folder is left to the gate. */
const MOST_WALKED = 5000;

interface Judging {
  /** The project that the agent is in, if any. */
  home: string | null;
  byVerifier: boolean;
  /** The conversation, unless a subagent made the call. */
  mainAgentOf: string | undefined;
  policyOf(root: string): Promise<Policy>;
  reopen(root: string): Promise<void>;
}

/** The project comes from each target, not from the agent's folder, so subdirectories and worktrees work. */
export async function judgeTouches(
  touches: readonly Touch[],
  { home, byVerifier, mainAgentOf, policyOf, reopen }: Judging,
): Promise<Reply> {
  const reopened = new Set<string>();
  for (const touch of touches) {
    const real = touch.entry
      ? path.join(realPath(path.dirname(touch.path)), path.basename(touch.path))
      : realPath(touch.path);
    const target = touch.tree && home && real.length <= home.length && relativeTo(real, home) !== null ? home : real;
    const root = findRoot(target === home ? target : path.dirname(target)) ?? (touch.tree ? findRoot(target) : null);
    const inside = root === null ? null : relativeTo(root, target);
    if (root === null || inside === null) continue;
    const policy = await policyOf(root);
    if (!policy.rules.length) continue;

    const { worker } = policy;
    const stranger =
      worker &&
      ((byVerifier && worker.refusals.verifier) ||
        (worker.coordinator.includes(mainAgentOf ?? '') && worker.refusals.coordinator) ||
        (home !== null && home !== root && (await policyOf(home)).worker && worker.refusals.otherWorker));

    const isFolder = ifPresent(() => fs.lstatSync(target, { throwIfNoEntry: false }))?.isDirectory();
    for (const file of isFolder ? (touch.tree ? filesUnder(root, inside) : []) : [inside]) {
      const rule = judgeWrite(root, policy, file);
      const reason =
        stranger || (byVerifier && policy.change?.refusals.verifier) || (rule?.effect === 'deny' && rule.reason);
      if (rule?.effect === 'reopen') reopened.add(root);
      if (!reason) continue;
      const refused = { at: timestamp(new Date()), change: policy.change?.name, event: 'write-refused', path: file };
      const said = reason.replace('{path}', () => file);
      optional(() => appendRuntime(root, EVENTS, { ...refused, reason: said }));
      return { kind: 'deny', reason: said };
    }
  }
  for (const root of reopened) await reopen(root);
  return null;
}

/** Shallow files first, and nothing from a folder that git ignores, unless it is Comet's own. */
function* filesUnder(root: string, top: string): Generator<string> {
  const folders = [top];
  let walked = 0;
  for (const folder of folders) {
    const isOwn = folder.split('/')[0] === '.comet';
    if (folder && !isOwn && (folder === '.git' || isIgnored(root, `${folder}/`))) continue;
    for (const entry of listFolder(root, folder)) {
      const file = path.posix.join(folder, entry.name);
      if (++walked > MOST_WALKED) return;
      if (entry.isDirectory()) folders.push(file);
      else yield file;
    }
  }
}
