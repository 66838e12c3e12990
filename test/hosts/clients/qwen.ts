const SETTINGS = {
  security: { auth: { selectedType: 'openai' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
  memory: { enableManagedAutoMemory: false },
};

export const qwen = {
  id: 'qwen',
  packages: { '@qwen-code/qwen-code': '0.24.4' },
  executable: '@qwen-code/qwen-code/cli-entry.js',
  setup: ({ url, key, home }) => ({
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key, OPENAI_MODEL: 'scripted' },
    files: { [`${home}/.qwen/settings.json`]: JSON.stringify(SETTINGS) },
  }),
  turn: ({ prompt, resume }) => ['--approval-mode', 'yolo', ...(resume ? ['--continue'] : []), '-p', prompt],
  invoke: (skill, words) => `/${skill} ${words}`,

  read: (file_path) => ({ tool: 'read_file', args: { file_path } }),
  write: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
  shell: (command) => ({ tool: 'run_shell_command', args: { command, is_background: false } }),
  verdict: (args) => ({ tool: 'structured_output', args }),
  delegate: (subagent_type, prompt) => ({
    tool: 'agent',
    args: { subagent_type, description: 'Verify', prompt, run_in_background: false },
  }),
};
