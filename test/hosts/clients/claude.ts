/** Writes and the shell are approved in advance, so that any refusal is Comet's. */
export const PERMISSIONS = ['--permission-mode', 'manual', '--allowedTools', 'Write,Edit,Bash'];

export const claude = {
  id: 'claude',
  packages: { '@anthropic-ai/claude-code': '2.1.358' },
  executable: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  setup: ({ url, key }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
  }),
  turn: ({ prompt, resume }) => ['-p', prompt, ...(resume ? ['--continue'] : []), ...PERMISSIONS],
  invoke: (skill, words) => `/${skill} ${words}`,

  // The model's steps, in this client's tools.
  useSkill: (skill) => ({ tool: 'Skill', args: { skill } }),
  read: (file_path) => ({ tool: 'Read', args: { file_path } }),
  write: (file_path, content) => ({ tool: 'Write', args: { file_path, content } }),
  shell: (command) => ({ tool: 'Bash', args: { command, description: 'Run a command' } }),
  verdict: (args) => ({ tool: 'StructuredOutput', args }),
  delegate: (subagent_type, prompt) => ({
    tool: 'Agent',
    args: { subagent_type, description: 'Verify', prompt, run_in_background: false },
  }),
};
