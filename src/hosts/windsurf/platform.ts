import type { Platform } from '../platform.ts';

const EVENTS = ['pre_write_code', 'pre_run_command', 'pre_mcp_tool_use', 'post_run_command', 'pre_user_prompt'];

/** It documents no subagent and no headless run, so its verdicts are typed. */
export const windsurf: Platform = {
  id: 'windsurf',
  name: 'Windsurf',
  traces: ['.windsurf', '.windsurfrules', '.devin'],
  skills: '.agents/skills',
  rule: { file: '.windsurf/rules/comet-workflow-guard.md', frontMatter: { trigger: 'always_on' } },
  // Newer builds prefer .devin/hooks.json, but creating that would switch off the hooks that a user has here.
  hookSettings: [
    {
      path: '.windsurf/hooks.json',
      entries: (command) => Object.fromEntries(EVENTS.map((event) => [event, { command }])),
    },
  ],
  trust: 'trust-windsurf',
  lacksSubagents: true,
};
