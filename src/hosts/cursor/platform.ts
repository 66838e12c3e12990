import { VERIFIER_AGENT } from '../../guard/events.ts';
import { sharedSkills, userFolder } from '../home.ts';
import { type HookSettings, type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

const verifierAgent: VerifierAgent = {
  path: `.cursor/agents/${VERIFIER_AGENT}.md`,
  render: ({ body, ...agent }) => withFrontMatter({ ...agent, readonly: true }, body),
};

const settings: HookSettings = {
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
};

export const cursor: Platform = {
  id: 'cursor',
  name: 'Cursor',
  basis: 'documented',
  dialect: 'cursor',
  traces: ['.cursor', '.cursorrules'],
  skills: '.agents/skills',
  rule: { file: '.cursor/rules/comet-workflow-guard.mdc', frontMatter: { alwaysApply: true } },
  verifierAgent,
  hookSettings: [settings],
  alsoReads: ['.claude/skills', 'AGENTS.md'],
  global() {
    // A user's rules are kept in its settings window, and in no file.
    const at = userFolder('.cursor');
    return {
      traces: [at()],
      skills: sharedSkills(),
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.md`) },
      hookSettings: [{ ...settings, path: at('hooks.json') }],
      alsoReads: [userFolder('.claude')('skills')],
    };
  },
  trust: 'trust-cursor',
  shell: { marker: 'CURSOR_AGENT' },
};
