// The payloads were captured from Codex 0.177.4, with a script for the model and for the user.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { codexDialect } from '../../src/hosts/codex/dialect.ts';

const FOLDER = path.join(import.meta.dirname, '../fixtures/payloads/codex');
const captured = (name) => JSON.parse(fs.readFileSync(path.join(FOLDER, `${name}.json`), 'utf8'));

const origin = { cwd: '/project', session: '00000000-0000-4000-8000-000000000001' };
const writes = (...paths) => ({ ...origin, kind: 'tool', call: { paths } });
const runs = (kind, command) => ({ ...origin, kind, call: { paths: [], shell: { command, shell: 'bash' } } });

const EVENTS = {
  PostCompact: null,
  'PostToolUse-Bash': { ...runs('after-tool', 'echo x > case-shell.txt'), cwd: '/project/sub' },
  'PostToolUse-Bash-subagent': { ...runs('after-tool', 'echo hi'), agent: 'verifier' },
  'PostToolUse-apply_patch': null,
  'PostToolUse-apply_patch-move-delete': null,
  'PostToolUse-apply_patch-subagent': null,
  'PostToolUse-apply_patch-via-shell': null,
  'PostToolUse-question-answered': { ...origin, kind: 'turn' },
  'PostToolUse-question-skipped': null,
  'PostToolUse-spawn_agent': null,
  PreCompact: null,
  'PreToolUse-Bash': { ...runs('tool', 'echo x > case-shell.txt'), cwd: '/project/sub' },
  'PreToolUse-Bash-subagent': { ...runs('tool', 'echo hi'), agent: 'verifier' },
  'PreToolUse-apply_patch': writes('case-silent.txt'),
  'PreToolUse-apply_patch-move-delete': writes('existing.txt', 'moved.txt', 'sub/keep.txt'),
  'PreToolUse-apply_patch-subagent': { ...writes('case-sub.txt'), agent: 'verifier' },
  'PreToolUse-apply_patch-via-shell': writes('case-heredoc.txt'),
  'PreToolUse-mcp__notes__save': writes('note.txt'),
  'PreToolUse-spawn_agent': { ...origin, kind: 'delegate', to: 'verifier', prompt: 'SCRIPT:sub' },
  SessionEnd: null,
  'SessionStart-compact': { ...origin, kind: 'start' },
  'SessionStart-startup': { ...origin, kind: 'start' },
  Stop: null,
  SubagentStart: null,
  SubagentStop: { ...origin, kind: 'subagent-answer', from: 'verifier', answer: 'done' },
  UserPromptSubmit: { ...origin, kind: 'turn', prompt: 'SCRIPT:main' },
  'UserPromptSubmit-subagent': null,
};

test.each(fs.readdirSync(FOLDER).map((file) => path.basename(file, '.json')))('%s', (name) => {
  expect(Object.keys(EVENTS)).toContain(name);
  expect(codexDialect.decode(captured(name))).toEqual(EVENTS[name]);
});

test('an encrypted task cannot be compared with the packet, but a fork is still seen', () => {
  const spawn = (fork_turns) =>
    codexDialect.decode({
      ...captured('PreToolUse-spawn_agent'),
      tool_name: 'collaborationspawn_agent',
      tool_input: { agent_type: 'comet-verifier', task_name: 'verify', message: 'Zm9v'.repeat(30), fork_turns },
    });
  expect(spawn('none')).toBeNull();
  expect(spawn('all')).toMatchObject({ kind: 'delegate', prompt: '' });
});
