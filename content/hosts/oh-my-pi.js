// Written by "comet init". Asks the comet-harness on PATH about each tool call, and does nothing where there is none.
import { spawnSync } from 'node:child_process';

const READERS = ['read', 'grep', 'glob', 'find'];

function ask(hook_event_name, { toolName, input }, { cwd, sessionManager }) {
  const call = {
    hook_event_name,
    cwd,
    session_id: sessionManager?.getSessionId(),
    tool_name: toolName,
    tool_input: input,
  };
  // Asked from outside the project, so that a clone cannot supply the program.
  const options = { cwd: '/', shell: true, encoding: 'utf8', input: JSON.stringify(call), timeout: 30_000 };
  const { status, stdout } = spawnSync('comet-harness hook oh-my-pi', options);
  return status === 0 && stdout ? JSON.parse(stdout).hookSpecificOutput : undefined;
}

export default function comet(pi) {
  pi.on('tool_call', (event, context) => {
    const reply = READERS.includes(event.toolName) ? undefined : ask('PreToolUse', event, context);
    return reply?.permissionDecision === 'deny' ? { block: true, reason: reply.permissionDecisionReason } : undefined;
  });
  pi.on('tool_result', (event, context) => {
    const reply = event.toolName === 'bash' ? ask('PostToolUse', event, context) : undefined;
    return reply && { additionalContext: reply.additionalContext };
  });
}
