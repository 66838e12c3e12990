import path from 'node:path';
import { appendRuntime, exists, realPath, writeRuntime } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import { optional } from '../store/optional.ts';
import { noteShellCall, readSession, updateSession } from '../store/sessions.ts';
import {
  type CapturedAnswer,
  type HookEvent,
  type Reply,
  type ToolCall,
  VERIFIER_AGENT,
  VERIFIER_VARIABLE,
} from './events.ts';
import { judgeTouches } from './judge-touches.ts';
import { freshPolicy, isUnchanged, type Policy, storedPolicy } from './policy.ts';
import type { LoadChanges } from './services.ts';
import { type CommandReading, readCommand } from './shell/read-command.ts';

/** The guard's answer to one event, the same whether it runs as a command or inside the host. */
export async function respond(event: HookEvent, changes: LoadChanges): Promise<Reply> {
  const policies = new Map<string, Policy>();
  const policyOf = async (root: string): Promise<Policy> => {
    const known = policies.get(root);
    if (known) return known;
    const policy = freshPolicy(root) ?? (await (await changes()).rebuildPolicy(root));
    const seen = policy.change?.seen;
    if (seen && !exists(root, seen)) optional(() => writeRuntime(root, seen, event.platform ?? true));
    policies.set(root, policy);
    return policy;
  };
  const root = findRoot(realPath(event.cwd));
  const byVerifier = event.agent === VERIFIER_AGENT || Boolean(process.env[VERIFIER_VARIABLE]);

  if (event.kind === 'tool') {
    const reading = readCall(event.cwd, event.call);
    const objection = root && event.call.shell && judgeCommand(root, await policyOf(root), event, reading, byVerifier);
    const reopen = async (project: string): Promise<void> => (await changes()).reopen(project);
    return (
      objection ||
      judgeTouches(reading.touches, {
        home: root,
        byVerifier,
        mainAgentOf: event.agent ? undefined : event.session,
        policyOf,
        reopen,
      })
    );
  }
  // For a host that has no file to define a subagent in.
  if (root && event.kind === 'start' && event.agent === VERIFIER_AGENT) {
    return context((await policyOf(root)).change?.dispatch?.instructions);
  }
  // A Verifier's prompt is no turn of the user's, and it is told nothing but its packet.
  if (!root || byVerifier) return null;

  switch (event.kind) {
    case 'after-tool': {
      // The policy from before the command: a new one would have taken in what the command did.
      const before = storedPolicy(root);
      const watched = before?.change?.auditIfChanged;
      if (before && isUnchanged(root, before.sources) && (!before.change || (watched && isUnchanged(root, watched))))
        return null;
      // Asked last, since loading the shell reader costs more than all of the above.
      if (!readCall(event.cwd, event.call).undecided) return null;
      return context(await (await changes()).audit(root));
    }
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
    case 'start':
      return context((await policyOf(root)).change?.resume);
    case 'delegate': {
      // Anything beyond the packet's path would be the Builder's voice in the Verifier's ear.
      const dispatch = event.to === VERIFIER_AGENT && (await policyOf(root)).change?.dispatch;
      return dispatch && !dispatch.prompts.includes(event.prompt.trim())
        ? { kind: 'deny', reason: dispatch.refusal }
        : null;
    }
    case 'subagent-answer': {
      const dispatch = event.from === VERIFIER_AGENT && (await policyOf(root)).change?.dispatch;
      if (!dispatch) return null;
      appendRuntime(root, dispatch.answers, { packet: dispatch.packet, answer: event.answer } satisfies CapturedAnswer);
      return null;
    }
  }
}

const context = (text: string | null | undefined): Reply => (text ? { kind: 'context', text } : null);

function readCall(cwd: string, { paths, shell }: ToolCall): CommandReading {
  if (!shell)
    return {
      touches: paths.map((file) => ({ path: path.resolve(cwd, file), tree: true })),
      undecided: false,
      comet: [],
    };
  return readCommand(shell.command, { cwd: path.resolve(cwd, shell.cwd ?? '.'), shell: shell.shell });
}

/** What is wrong with a command, apart from the files that it writes. */
function judgeCommand(
  root: string,
  { change }: Policy,
  event: HookEvent,
  reading: CommandReading,
  byVerifier: boolean,
): Reply {
  const { session, platform } = event;
  if (session && !byVerifier && (reading.comet.length || (change && reading.undecided))) {
    optional(() => noteShellCall(root, { session, platform, callsComet: reading.comet.length > 0 }));
  }
  if (!change) return null;
  const commands = reading.comet.map((args) => args.find((arg) => !arg.startsWith('-')));
  const reason =
    (reading.tooComplex && change.refusals.tooComplex) ||
    // Calling the hook by hand would be a way to report a user's turn or a Verifier's answer.
    (commands.includes('hook') && change.refusals.hookCall) ||
    (byVerifier && commands.some((command) => command !== 'status') && change.refusals.verifier);
  return reason ? { kind: 'deny', reason } : null;
}
