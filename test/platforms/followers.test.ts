// None of these hosts was run. Each payload is written from its host's documentation, and goes to the command that
// init registered for its event, if the matcher lets it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHANGE, project } from '../support/project.ts';

const enveloped = (hook_event_name) => (cwd, tool_name, tool_input) => ({
  hook_event_name,
  cwd,
  session_id: 's',
  tool_name,
  tool_input,
});
const inEnvelope = ({ stdout }) => {
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  return permissionDecision === 'deny' && permissionDecisionReason;
};
const like = (id, file, more = {}) => ({
  id,
  file,
  groups: (hooks) => hooks.PreToolUse,
  payload: enveloped('PreToolUse'),
  writers: { Write: 'file_path', Edit: 'file_path' },
  shells: ['Bash'],
  refusal: inEnvelope,
  ...more,
});
const HOSTS = [
  like('codebuddy', '.codebuddy/settings.json', {
    writers: { Write: 'file_path', replace_in_file: 'filePath' },
    shells: ['Bash', 'execute_command'],
  }),
  like('workbuddy', '.workbuddy/settings.json'),
  like('qoder', '.qoder/settings.json', {
    writers: { Write: 'file_path', create_file: 'file_path', search_replace: 'file_path' },
    shells: ['Bash', 'run_in_terminal'],
  }),
  like('trae', '.trae/hooks.json', { shells: ['RunCommand'] }),
  like('trae-cn', '.trae/hooks.json', { shells: ['RunCommand'] }),
  like('zcode', '.zcode/config.json', {
    groups: (hooks) => hooks.enabled && !hooks.PreToolUse && hooks.events.PreToolUse,
  }),
  like('grok', '.grok/hooks/comet.json', {
    payload: (cwd, toolName, toolInput) => ({
      hookEventName: 'pre_tool_use',
      cwd,
      sessionId: 's',
      toolName,
      toolInput,
    }),
    writers: { search_replace: 'file_path', search__write_file: 'path' },
    shells: ['run_terminal_command'],
    refusal: ({ stdout }) => JSON.parse(stdout).decision === 'deny' && JSON.parse(stdout).reason,
  }),
  like('amazon-q', '.amazonq/cli-agents/comet.json', {
    groups: (hooks) => hooks.preToolUse.map((hook) => ({ matcher: hook.matcher.replace('*', '.*'), hooks: [hook] })),
    payload: enveloped('preToolUse'),
    writers: { fs_write: 'path' },
    shells: ['execute_bash'],
    refusal: ({ status, stderr }) => status === 2 && stderr,
  }),
];
const REFUSAL = /greeting is in shape.*src\/greet\.js/;

function installed(platforms) {
  const p = project({ init: false });
  p.ok('init', '--yes', '--platform', platforms);
  return p.commit().shaped();
}

test.each(HOSTS)('$id refuses writes by each tool, and locks out nobody who lacks Comet', (host) => {
  const p = installed(host.id);
  const send = (tool, input) => {
    const groups = host
      .groups(JSON.parse(p.read(host.file)).hooks)
      .filter(({ matcher }) => new RegExp(matcher).test(tool));
    expect(groups, tool).toHaveLength(1);
    const options = { cwd: p.root, env: p.env, input: JSON.stringify(host.payload(p.root, tool, input)) };
    return spawnSync('sh', ['-c', groups[0].hooks[0].command], { ...options, encoding: 'utf8' });
  };
  for (const [tool, key] of Object.entries(host.writers))
    expect(host.refusal(send(tool, { [key]: p.file('src/greet.js') })), tool).toMatch(REFUSAL);
  for (const tool of host.shells)
    expect(host.refusal(send(tool, { command: 'echo x > src/greet.js' })), tool).toMatch(REFUSAL);

  const [[tool, key]] = Object.entries(host.writers);
  expect(send(tool, { [key]: `${CHANGE}/brief.md` })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  fs.rmSync(path.join(p.env.PATH, 'comet-harness'));
  // Only exit code 2 blocks.
  expect(send(tool, { [key]: 'src/greet.js' }).status).toBe(127);
});

test("Oh My Pi's module blocks, audits, and stands aside without Comet", () => {
  const p = installed('oh-my-pi');
  fs.copyFileSync(p.file('.omp/hooks/pre/comet.js'), path.join(p.box, 'hook.mjs'));
  const emit = (name, toolName, input) => {
    const script = `import hook from './hook.mjs';
      const [name, event, cwd] = JSON.parse(process.argv[1]);
      hook({ on: (wanted, handle) => wanted === name && console.log(JSON.stringify(handle(event, { cwd }) ?? null)) });`;
    const args = ['--input-type=module', '-e', script, JSON.stringify([name, { toolName, input }, p.root])];
    return JSON.parse(spawnSync(process.execPath, args, { cwd: p.box, env: p.env, encoding: 'utf8' }).stdout);
  };
  const blocked = { block: true, reason: expect.stringMatching(REFUSAL) };
  expect(emit('tool_call', 'edit', { paths: ['src/greet.js'] })).toEqual(blocked);
  expect(emit('tool_call', 'bash', { command: 'rm greet.js', cwd: 'src' })).toEqual(blocked);
  expect(emit('tool_call', 'write', { path: `${CHANGE}/brief.md` })).toBeNull();
  p.write({ 'src/made.js': '' });
  expect(emit('tool_result', 'bash', { command: 'node generate.js' }).additionalContext).toContain('src/made.js');
  fs.rmSync(path.join(p.env.PATH, 'comet-harness'));
  expect(emit('tool_call', 'write', { path: 'src/greet.js' })).toBeNull();
});

describe("a host that also runs Claude Code's hooks", () => {
  const ask = (p, env, event = 'PreToolUse') =>
    p.hook(enveloped(event)(p.root, 'Write', { path: 'src/greet.js' }), { env });

  test('is left to its own entry', () => {
    const p = installed('claude,github-copilot,grok,cursor');
    expect(ask(p, {}).permissionDecision).toBe('deny');
    expect(ask(p, { COPILOT_PROJECT_DIR: p.root })).toBeNull();
    expect(ask(p, { GROK_HOOK_EVENT: 'pre_tool_use' })).toBeNull();
    expect(ask(p, {}, 'preToolUse')).toBeNull();
  });

  test('is guarded by them when it is Copilot and has none', () => {
    const p = installed('claude');
    expect(ask(p, { COPILOT_PROJECT_DIR: p.root }).permissionDecision).toBe('deny');
  });
});
