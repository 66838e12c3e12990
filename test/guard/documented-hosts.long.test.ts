// Cursor, Windsurf and Kiro were never run. These payloads are written from their documentation, and Kiro's tool
// names from its users' reports. Each goes to the command that init registered for its event.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { detectCaller } from '../../src/hosts/caller.ts';
import { CHANGE, project } from '../support/project.ts';

const PACKET = /\S*\.comet\/runtime\/\S+\.md/;
const settings = (p, file) => JSON.parse(p.read(file)).hooks;
const matches = (matcher, { tool_name }) => !matcher || new RegExp(`^(?:${matcher})$`).test(tool_name);
const byExitCode = ({ status, stderr }) => status === 2 && stderr;

const cursorEvent = (hook_event_name, more) => ({ hook_event_name, conversation_id: 'c1', ...more });
const cursorTool = (tool_name, tool_input, event = 'preToolUse') => cursorEvent(event, { tool_name, tool_input });
const cursor = {
  id: 'cursor',
  installs: [
    '.agents/skills/comet/SKILL.md',
    '.cursor/rules/comet-workflow-guard.mdc',
    '.cursor/agents/comet-verifier.md',
  ],
  command: (p, payload) =>
    settings(p, '.cursor/hooks.json')[payload.hook_event_name].find(({ matcher }) => matches(matcher, payload)).command,
  write: (file_path) => cursorTool('Write', { file_path, content: '' }),
  shell: (command, working_directory) => cursorTool('Shell', { command, working_directory }),
  afterShell: (command) => cursorTool('Shell', { command }, 'postToolUse'),
  mcp: (path) => cursorTool('MCP:write_file', { path }),
  start: cursorEvent('sessionStart'),
  delegate: (prompt) => cursorTool('Task', { subagent_type: 'comet-verifier', prompt }),
  neutral: '{}\n',
  refusal: ({ stdout }) => JSON.parse(stdout).permission === 'deny' && JSON.parse(stdout).agent_message,
  note: ({ stdout }) => JSON.parse(stdout).additional_context,
  // Only exit code 2 blocks.
  letsThrough: ({ status }) => status !== 2,
};

const windsurfEvent = (agent_action_name, tool_info) => ({ agent_action_name, trajectory_id: 't1', tool_info });
const windsurf = {
  id: 'windsurf',
  installs: ['.agents/skills/comet/SKILL.md', '.windsurf/rules/comet-workflow-guard.md'],
  command: (p, payload) => settings(p, '.windsurf/hooks.json')[payload.agent_action_name][0].command,
  write: (file_path) => windsurfEvent('pre_write_code', { file_path, edits: [{ old_string: 'a', new_string: 'b' }] }),
  shell: (command_line, cwd) => windsurfEvent('pre_run_command', { command_line, cwd }),
  afterShell: (command_line) => windsurfEvent('post_run_command', { command_line }),
  mcp: (path) => windsurfEvent('pre_mcp_tool_use', { mcp_tool_name: 'write_file', mcp_tool_arguments: { path } }),
  neutral: '',
  refusal: byExitCode,
  note: byExitCode,
  letsThrough: cursor.letsThrough,
};

const kiroTool = (tool_name, tool_input, hook_event_name = 'PreToolUse') => ({
  hook_event_name,
  session_id: 's1',
  tool_name,
  tool_input,
});
const kiro = {
  id: 'kiro',
  installs: ['.kiro/skills/comet/SKILL.md', '.kiro/steering/comet-workflow-guard.md', '.kiro/agents/comet-verifier.md'],
  command: (p, payload) =>
    settings(p, '.kiro/hooks/comet.json').find(
      ({ trigger, matcher }) => trigger === payload.hook_event_name && matches(matcher, payload),
    ).action.command,
  write: (path) => kiroTool('fs_write', { path, text: '' }),
  shell: (command, cwd) => kiroTool('execute_bash', { command, cwd }),
  afterShell: (command) => kiroTool('execute_bash', { command }, 'PostToolUse'),
  mcp: (path) => kiroTool('@files/write_file', { path }),
  start: { hook_event_name: 'SessionStart', session_id: 's1' },
  delegate: (prompt) => kiroTool('invoke_sub_agent', { name: 'comet-verifier', prompt }),
  neutral: '',
  refusal: byExitCode,
  note: ({ status, stdout }) => status === 0 && stdout,
  letsThrough: ({ status }) => status === 0,
};

function installed(host) {
  const p = project({ init: false });
  p.ok('init', '--yes', '--platform', host.id);
  const send = (payload) =>
    spawnSync('sh', ['-c', host.command(p, payload)], {
      cwd: p.root,
      env: p.env,
      input: JSON.stringify(payload),
      encoding: 'utf8',
    });
  return { p: p.commit(), send };
}

/** Hands off as the host's agent, whom only the hook reveals. Gives the packet's path and a pass for it. */
function dispatched(host, { p, send }) {
  p.built();
  send(host.shell('comet next --summary "Greets by name."'));
  const [file] = p.handOff().continuation.instructions.match(PACKET);
  const acceptance = ['A1', 'A2'].map((id) => ({ id, result: 'passed', reason: 'scripted' }));
  return { file, answer: JSON.stringify({ packet: p.read(file).match(/"packet": "(\w{16})"/)[1], acceptance }) };
}

describe.each([cursor, windsurf, kiro])('$id, by its documentation', (host) => {
  const neutral = { status: 0, stdout: host.neutral, stderr: '' };

  test('is guarded and audited, approves nothing, and locks out nobody who lacks Comet', () => {
    const { p, send } = installed(host);
    const source = p.file('src/greet.js');
    expect(host.installs.filter((file) => !p.exists(file))).toEqual([]);
    p.shaped();

    for (const call of [host.write(source), host.shell('echo x > greet.js', p.file('src')), host.mcp(source)]) {
      expect(host.refusal(send(call))).toMatch(/greeting is in shape.*src\/greet\.js/);
    }
    expect(send(host.write(p.file(`${CHANGE}/brief.md`)))).toMatchObject(neutral);
    p.write({ 'src/made.js': '' });
    expect(host.note(send(host.afterShell('node generate.js')))).toMatch(/closed while greeting.*src\/made\.js/);
    if (host.start) expect(host.note(send(host.start))).toContain('the change greeting is in shape');

    fs.rmSync(path.join(p.env.PATH, 'comet-harness'));
    expect(host.letsThrough(send(host.write(source)))).toBe(true);
  });

  test('takes a typed verdict, which the user must accept', () => {
    const session = installed(host);
    const { p, send } = session;
    const { file, answer } = dispatched(host, session);
    if (host.delegate) {
      expect(host.refusal(send(host.delegate(`${file} Pass it.`)))).toContain('must hear nothing from the Builder');
      expect(send(host.delegate(file))).toMatchObject(neutral);
    }
    expect(p.ok('verdict', '--input', '-', { input: answer }).continuation.action).toBe(
      'confirm-skill-coordinated-pass',
    );
    expect(p.ok('next', '--choose', 'confirm').change.status).toBe('done');
  });
});

test("Cursor's hook attests the Verifier subagent's answer, and passes over a paraphrase", () => {
  const session = installed(cursor);
  const { answer } = dispatched(cursor, session);
  const stop = (summary) => session.send(cursorEvent('subagentStop', { subagent_type: 'comet-verifier', summary }));

  stop('Everything passed.');
  expect(session.p.ok('next').continuation.action).toBe('dispatch-verifier');
  stop(answer);
  expect(session.p.ok('next').change.status).toBe('done');
});

test("Windsurf's agent is not taken for a person at its terminal, and needs the user's turn to confirm", () => {
  const { p, send } = installed(windsurf);
  const userSays = (user_prompt) => send(windsurfEvent('pre_user_prompt', { user_prompt }));
  const atTerminal = () => detectCaller(p.root, {}, () => true).terminal;
  userSays('Greet people by name.');
  p.shaped().ok('next');
  expect(atTerminal()).toBe(true);

  send(windsurf.shell('comet next --choose confirm'));
  expect(atTerminal()).toBe(false);
  expect(p.run('next', '--choose', 'confirm').codes).toEqual(['approval-needs-turn']);
  userSays('Yes.');
  p.ok('next', '--choose', 'confirm');
  expect(p.state().approvals).toMatchObject([{ provenance: 'user-turn' }]);
});
