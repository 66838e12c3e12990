import { VERIFIER_AGENT } from '../../guard/events.ts';
import { type Platform, withFrontMatter } from '../platform.ts';

export const cursor: Platform = {
  id: 'cursor',
  name: 'Cursor',
  traces: ['.cursor', '.cursorrules'],
  skills: '.agents/skills',
  rule: { file: '.cursor/rules/comet-workflow-guard.mdc', frontMatter: { alwaysApply: true } },
  verifierAgent: {
    path: `.cursor/agents/${VERIFIER_AGENT}.md`,
    render: ({ body, ...agent }) => withFrontMatter({ ...agent, readonly: true }, body),
  },
  hookSettings: [
    {
      path: '.cursor/hooks.json',
      defaults: { version: 1 },
      // No failClosed, which would lock out a teammate who has not installed Comet.
      entries: (command) => ({
        preToolUse: { command, timeout: 30, matcher: 'Write|Edit|Delete|Shell|Task|MCP:.*' },
        postToolUse: { command, timeout: 30, matcher: 'Shell' },
        postToolUseFailure: { command, timeout: 30, matcher: 'Shell' },
        sessionStart: { command, timeout: 30 },
        subagentStop: { command, timeout: 30 },
      }),
    },
  ],
  trust: 'trust-cursor',
  shell: { marker: 'CURSOR_AGENT' },
};
