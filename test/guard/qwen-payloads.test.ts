// The payloads were captured from Qwen Code 0.24.4, with a script for the model and for the user.
import { expect, test } from 'vitest';
import { qwenDialect } from '../../src/hosts/qwen/dialect.ts';
import { captured, origin, runs, testPayloads, writes } from '../support/payloads.ts';

testPayloads('qwen', qwenDialect, {
  'PostToolUse-agent': null,
  'PostToolUse-edit': null,
  'PostToolUse-mcp__notes__save': null,
  'PostToolUse-notebook_edit': null,
  'PostToolUse-run_shell_command': runs('after-tool', 'echo x > case-shell.txt'),
  'PostToolUse-run_shell_command-subagent': runs('after-tool', 'echo hi'),
  'PostToolUse-write_file': null,
  'PreToolUse-agent': { ...origin, kind: 'delegate', to: 'verifier', prompt: 'SCRIPT:sub' },
  'PreToolUse-edit': writes('/project/existing.txt'),
  'PreToolUse-mcp__notes__save': writes('note.txt'),
  'PreToolUse-notebook_edit': writes('/project/nb.ipynb'),
  'PreToolUse-run_shell_command': runs('tool', 'echo x > case-shell.txt'),
  'PreToolUse-run_shell_command-subagent': runs('tool', 'echo hi'),
  'PreToolUse-write_file': writes('/project/case-silent.txt'),
  'SessionStart-startup': { ...origin, kind: 'start' },
  Stop: null,
  SubagentStart: null,
  SubagentStop: { ...origin, kind: 'subagent-answer', from: 'verifier', answer: 'done' },
  UserPromptSubmit: { ...origin, kind: 'turn', prompt: 'SCRIPT:main' },
  'UserPromptSubmit-tool-result': null,
  'question-answered': { ...origin, kind: 'turn' },
});

// These texts come from the client's source.
test.each([
  'User declined to answer the questions.',
  'User has provided the following answers:\n\nNo valid answers were provided.',
])('a question that ends in %j is no turn', (llmContent) => {
  expect(qwenDialect.decode({ ...captured('qwen', 'question-answered'), tool_response: { llmContent } })).toBeNull();
});
