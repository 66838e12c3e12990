// The payloads were captured from Claude Code 2.1.358, with a script for the model and for the user.
import { expect, test } from 'vitest';
import { claudeDialect } from '../../src/hosts/claude/dialect.ts';
import { captured, origin, runs, testPayloads, writes } from '../support/payloads.ts';
import { IN_CLAUDE, project } from '../support/project.ts';

const isTurn = (payload) => claudeDialect.decode(payload)?.kind === 'turn';
const answered = { ...origin, session: 'session-1', kind: 'turn' };

testPayloads('claude', claudeDialect, {
  PostCompact: null,
  'PostToolUse-Agent': null,
  'PostToolUse-Bash': { ...runs('after-tool', 'cd sub && echo x > case-shell.txt'), cwd: '/project/sub' },
  'PostToolUse-Bash-subagent': { ...runs('after-tool', 'echo hi'), agent: 'verifier' },
  'PostToolUse-Edit': null,
  'PostToolUse-NotebookEdit': null,
  'PostToolUse-Write': null,
  'PostToolUse-mcp__notes__save': null,
  PreCompact: null,
  'PreToolUse-Agent': { ...origin, kind: 'delegate', to: 'verifier', prompt: 'SCRIPT:sub' },
  'PreToolUse-Bash': runs('tool', 'cd sub && echo x > case-shell.txt'),
  'PreToolUse-Bash-subagent': { ...runs('tool', 'echo hi'), agent: 'verifier' },
  'PreToolUse-Edit': writes('/project/existing.txt'),
  'PreToolUse-Monitor': runs('tool', 'echo x > case-monitor.txt'),
  'PreToolUse-NotebookEdit': writes('/project/nb.ipynb'),
  'PreToolUse-Write': writes('/project/case-silent.txt'),
  'PreToolUse-mcp__notes__save': { ...writes('note.txt'), cwd: '/project/sub' },
  SessionEnd: null,
  'SessionStart-compact': { ...origin, kind: 'start' },
  'SessionStart-resume': { ...origin, kind: 'start' },
  'SessionStart-startup': { ...origin, kind: 'start' },
  Stop: { ...origin, cwd: '/project/sub', kind: 'scheduled', prompts: [] },
  SubagentStart: null,
  SubagentStop: { ...origin, kind: 'subagent-answer', from: 'verifier', answer: 'done' },
  UserPromptSubmit: { ...origin, kind: 'turn', prompt: 'SCRIPT:main' },
  'question-answered': answered,
  'question-dismissed': null,
  'question-no-preference': null,
  'question-typed': answered,
  'question-unanswered': null,
  'stop-scheduled': expect.objectContaining({ kind: 'scheduled', prompts: expect.arrayContaining(['yes']) }),
});

// A headless client gives no payload for a timeout, so this field comes from its published types.
test('a question that timed out is no turn, even with an option selected', () => {
  const payload = captured('claude', 'question-answered');
  expect(isTurn({ ...payload, tool_response: { ...payload.tool_response, afkTimeoutMs: 60_000 } })).toBe(false);
});

test('a prompt that the agent scheduled approves nothing, however long it is', () => {
  const p = project().shaped();
  const confirm = () => p.run('next', '--choose', 'confirm', IN_CLAUDE);
  p.userSays('Greet people by name.');
  p.ok('next', IN_CLAUDE);

  p.hook({ ...captured('claude', 'stop-scheduled'), cwd: p.root });
  p.userSays('yes');
  p.userSays(`  long ${'word '.repeat(400)}end\n`);
  expect(confirm().codes).toEqual(['approval-needs-turn']);

  p.hook({ ...captured('claude', 'question-answered'), cwd: p.root });
  expect(confirm().change.phase).toBe('build');
  expect(p.state().approvals).toMatchObject([{ provenance: 'user-turn' }]);
});
