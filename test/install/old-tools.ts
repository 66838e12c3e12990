// Installations of the two older tools, in their layouts, with stand-ins for their text.
const group = (...commands: string[]) => ({
  matcher: 'Write|Edit',
  hooks: commands.map((command) => ({ type: 'command', command })),
});
const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const router = (folder: string): string => `node "/home/ada/app/${folder}/skills/comet/scripts/comet-hook-router.mjs"`;
const skills = (folder: string): Record<string, string> => ({
  [`${folder}/skills/comet/SKILL.md`]: 'The old skill\n',
  [`${folder}/skills/comet/scripts/comet-hook-router.mjs`]: '// the old guard\n',
  [`${folder}/skills/comet-any/SKILL.md`]: 'Another old skill\n',
});

export const RPAMIS = {
  ...skills('.claude'),
  ...skills('.opencode'),
  '.opencode/commands/comet.md': 'The old command\n',
  '.claude/skills/comet-tails/SKILL.md': "The user's own\n",
  '.claude/rules/comet-workflow-guard.md': 'The old rule\n',
  '.claude/settings.local.json': `// mine\n${json({
    permissions: { allow: [`Bash(${router('.claude')})`] },
    hooks: { PreToolUse: [group('node mine.js', router('.claude'))] },
  })}`,
  '.github/instructions/comet-workflow-guard.instructions.md': 'The old rule\n',
  '.github/hooks/comet-guard.json': json({ version: 1, hooks: { preToolUse: [{ bash: router('.github') }] } }),
  '.kiro/hooks/comet-hook-router.kiro.hook': json({ command: router('.kiro') }),
  '.zcode/config.json': json({
    hooks: {
      events: {
        PreToolUse: [{ hooks: [{ command: 'node', args: ['C:\\app\\comet\\scripts\\comet-hook-router.mjs'] }] }],
      },
    },
  }),
  'CLAUDE.md': '# Ours\n\n<comet-ambient-resume>\nProbe first.\n</comet-ambient-resume>\n',
};

export const FLOW_COMET = {
  '.dsh/skills/flow-comet/SKILL.md': 'The old skill\n',
  '.dsh/skills/flow-comet/scripts/workflow-guard.mjs': '// the old guard\n',
  '.agents/skills/flow-comet/SKILL.md': 'The old skill\n',
  '.agents/skills/flow-comet/scripts/workflow-guard.mjs': '// the old guard\n',
  '.agents/skills/flow-comet-dev/SKILL.md': 'The old skill\n',
  '.codex/hooks.json': json({
    hooks: { PreToolUse: [group('node .agents/skills/flow-comet/scripts/comet-hook-guard.mjs before_tool')] },
  }),
  'AGENTS.md':
    '# Ours\n\n<!-- Managed by flow-comet prepare-env -->\nRoute.\n<!-- /Managed by flow-comet prepare-env -->\n',
};

/** In dsh's own folder. */
export const BRIDGE = {
  'plugins/dsh-flow-comet-bridge.mjs': '// the old bridge\n',
  'cordis.patch.yml':
    '# --- flow-comet managed ---\n- insert:\n    - id: dsh-flow-comet-bridge\n# --- end flow-comet managed ---\n',
};
