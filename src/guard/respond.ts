import path from 'node:path';
import { appendRuntime, realPath, relativeTo } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import { EVENTS } from '../store/paths.ts';
import { readSession, updateSession } from '../store/sessions.ts';
import { type CapturedAnswer, type HookEvent, type Reply, VERIFIER_AGENT } from './events.ts';
import { judgeWrite } from './judge-write.ts';
import { freshPolicy, type Policy } from './policy.ts';

/** The slow paths, which need the rest of Comet. The hook loads it only when one is taken. */
export interface Changes {
  rebuildPolicy(root: string): Promise<Policy>;
  reopen(root: string): Promise<void>;
}

export async function respond(event: HookEvent, changes: Changes): Promise<Reply> {
  const policyOf = async (root: string): Promise<Policy> => freshPolicy(root) ?? changes.rebuildPolicy(root);
  if (event.kind === 'write') return judgeWrites(event, policyOf, changes);

  const root = findRoot(realPath(event.cwd));
  if (!root) return null;
  switch (event.kind) {
    case 'turn':
      if (event.session && !readSession(root, event.session).scheduled?.includes(event.prompt ?? '')) {
        updateSession(root, event.session, { turnAt: Date.now(), unattended: process.env.COMET_UNATTENDED === '1' });
      }
      return null;
    case 'scheduled':
      if (event.session && event.prompts.length) {
        const known = readSession(root, event.session).scheduled ?? [];
        updateSession(root, event.session, { scheduled: [...new Set([...known, ...event.prompts])] });
      }
      return null;
    case 'start': {
      const { resume } = await policyOf(root);
      return resume ? { kind: 'context', text: resume } : null;
    }
    case 'delegate': {
      // Anything beyond the packet's path would be the Builder's voice in the Verifier's ear.
      const dispatch = event.agent === VERIFIER_AGENT && (await policyOf(root)).dispatch;
      return dispatch && event.prompt.trim() !== dispatch.prompt ? { kind: 'deny', reason: dispatch.refusal } : null;
    }
    case 'subagent-answer': {
      const dispatch = event.agent === VERIFIER_AGENT && (await policyOf(root)).dispatch;
      if (!dispatch) return null;
      appendRuntime(root, dispatch.answers, { packet: dispatch.packet, answer: event.answer } satisfies CapturedAnswer);
      return null;
    }
  }
}

/** The project comes from each target, not from the agent's folder, so subdirectories and worktrees work. */
async function judgeWrites(
  event: Extract<HookEvent, { kind: 'write' }>,
  policyOf: (root: string) => Promise<Policy>,
  changes: Changes,
): Promise<Reply> {
  const reopened = new Set<string>();
  for (const written of event.paths) {
    const target = realPath(path.resolve(event.cwd, written));
    const root = findRoot(target);
    const file = root && relativeTo(root, target);
    if (!root || !file) continue;
    const policy = await policyOf(root);
    const rule = judgeWrite(root, policy, file);
    if (rule?.effect === 'reopen') reopened.add(root);
    if (rule?.effect !== 'deny') continue;
    const at = new Date().toISOString();
    appendRuntime(root, EVENTS, { at, change: policy.change?.name, event: 'write-refused', path: file });
    return { kind: 'deny', reason: (rule.reason ?? '').replace('{path}', () => file) };
  }
  for (const root of reopened) await changes.reopen(root);
  return null;
}
