import fs from 'node:fs';
import path from 'node:path';
import { contentPath } from '../../content/index.ts';
import type { Stage } from './stage.ts';
import type { Action } from './story.ts';

export interface Acted {
  /** As the transcript shows it. */
  action: string;
  /** In the form of an action's `expect`. */
  outcome: string;
  /** What Comet answered, without its guidance for the agent. */
  output: string[];
  changeDir?: string;
}

interface CommandOutput {
  summary: string;
  change?: { phase: string; status: string };
  artifacts?: { changeDir: string };
  acceptance?: { id: string; text: string; result: string; reason?: string }[];
  findings?: { message: string }[];
  continuation?: { disposition: string; instructions: string };
}

export function act(stage: Stage, action: Action): Promise<Acted> {
  return 'comet' in action ? command(stage, action.comet) : write(stage, action.write, action.from);
}

async function command(stage: Stage, args: string[]): Promise<Acted> {
  const action = `$ comet ${args.map((arg) => (/^[\w-]+$/.test(arg) ? arg : `"${arg}"`)).join(' ')}`;
  const { code, stdout, stderr } = await stage.comet([...args, '--json']);
  if (!stdout) return { action, outcome: `exit ${code}`, output: [stderr] };
  const {
    summary,
    change,
    artifacts,
    acceptance = [],
    findings = [],
    continuation,
  } = JSON.parse(stdout) as CommandOutput;
  return {
    action,
    outcome: `exit ${code}, ${change?.phase}, ${change?.status}`,
    output: [
      summary,
      ...findings.map(({ message }) => message),
      ...(continuation?.disposition === 'await-user' ? [continuation.instructions] : []),
      ...acceptance.flatMap(({ id, result, reason }) => (reason ? `${id} ${result}: ${reason}` : [])),
    ],
    changeDir: artifacts?.changeDir,
  };
}

/** Does what a host does: asks the hook, and writes only if it has no objection. */
async function write(stage: Stage, file: string, from: string): Promise<Acted> {
  const action = `Write(${file})`;
  const target = path.join(stage.root, file);
  const content = fs.readFileSync(contentPath('demo', from), 'utf8');
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: target, content } };
  const { code, stdout, stderr } = await stage.comet(['hook', 'claude'], JSON.stringify(call));
  if (code !== 0) return { action, outcome: `exit ${code}`, output: [stderr] };
  if (stdout) {
    const reply = JSON.parse(stdout) as { hookSpecificOutput: { permissionDecisionReason: string } };
    return { action, outcome: 'refused', output: [reply.hookSpecificOutput.permissionDecisionReason] };
  }
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, content);
  return { action, outcome: 'allowed', output: [] };
}
