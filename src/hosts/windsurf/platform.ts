import { sharedSkills, userFolder } from '../home.ts';
import type { HookSettings, Platform } from '../platform.ts';

const EVENTS = ['pre_write_code', 'pre_run_command', 'pre_mcp_tool_use', 'post_run_command', 'pre_user_prompt'];

const settings: HookSettings = {
  path: '.windsurf/hooks.json',
  entries: (command) => Object.fromEntries(EVENTS.map((event) => [event, { command }])),
};

/** It documents no subagent and no headless run, so its verdicts are typed. */
export const windsurf: Platform = {
  id: 'windsurf',
  name: 'Windsurf',
  basis: 'documented',
  dialect: 'windsurf',
  traces: ['.windsurf', '.windsurfrules', '.devin'],
  skills: '.agents/skills',
  rule: { file: '.windsurf/rules/comet-workflow-guard.md', frontMatter: { trigger: 'always_on' } },
  // Newer builds prefer .devin/hooks.json, but creating that would switch off the hooks that a user has here.
  hookSettings: [settings],
  alsoReads: ['AGENTS.md'],
  global() {
    const at = userFolder('.codeium/windsurf');
    return {
      traces: [at()],
      skills: sharedSkills(),
      rule: { blockIn: at('memories/global_rules.md') },
      hookSettings: [{ ...settings, path: at('hooks.json') }],
    };
  },
  trust: 'trust-windsurf',
  lacksSubagents: true,
};
