// The payloads were captured from Gemini CLI 0.72.0, with a script for the model and for the user.
import { expect, test } from 'vitest';
import { geminiDialect } from '../../src/hosts/gemini/dialect.ts';
import { captured, origin, runs, testPayloads, writes } from '../support/payloads.ts';

testPayloads('gemini', geminiDialect, {
  AfterAgent: null,
  'AfterTool-invoke_agent': {
    ...origin,
    kind: 'subagent-answer',
    from: 'verifier',
    answer: "Agent stopped calling tools but did not call 'complete_task'.",
  },
  'AfterTool-mcp_notes_save': null,
  'AfterTool-replace': null,
  'AfterTool-run_shell_command': runs('after-tool', 'echo x > case-shell.txt', 'sub'),
  'AfterTool-write_file': null,
  BeforeAgent: { ...origin, kind: 'turn' },
  'BeforeTool-invoke_agent': { ...origin, kind: 'delegate', to: 'verifier', prompt: 'SCRIPT:sub' },
  'BeforeTool-mcp_notes_save': writes('note.txt'),
  'BeforeTool-replace': writes('existing.txt'),
  'BeforeTool-run_shell_command': runs('tool', 'echo x > case-shell.txt', 'sub'),
  'BeforeTool-write_file': writes('case-silent.txt'),
  PreCompress: null,
  SessionEnd: null,
  'SessionStart-startup': { ...origin, kind: 'start' },
  'question-answered': { ...origin, kind: 'turn' },
});

const decodeWith = (name, fields) => geminiDialect.decode({ ...captured('gemini', name), ...fields });

test("an MCP server's name does not decide what its tool does", () => {
  const call = (server_name, tool_name) =>
    decodeWith('BeforeTool-mcp_notes_save', {
      tool_name: `mcp_${server_name}_${tool_name}`,
      mcp_context: { server_name, tool_name },
    });
  expect(call('search', 'save')).toEqual(writes('note.txt'));
  expect(call('edit', 'read')).toBeNull();
});

// These texts come from the client's source.
test('a question left unanswered and a background notice are not turns', () => {
  for (const returnDisplay of ['User dismissed dialog', 'User submitted without answering questions.']) {
    expect(decodeWith('question-answered', { tool_response: { returnDisplay } })).toBeNull();
  }
  expect(decodeWith('BeforeAgent', { prompt: 'Background execution update:\n<background_output>' })).toBeNull();
});
