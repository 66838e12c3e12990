import { createHash } from 'node:crypto';
import fs from 'node:fs';

const MODEL = 'gemini-2.5-pro';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  model: { name: MODEL },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

export const gemini = {
  id: 'gemini',
  packages: { '@google/gemini-cli': '0.72.0' },
  executable: '@google/gemini-cli/bundle/gemini.js',
  setup: ({ url, key, home, root }) => {
    const hash = createHash('sha256')
      .update(fs.readFileSync(`${root}/.gemini/agents/comet-verifier.md`))
      .digest('hex');
    return {
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key },
      files: {
        [`${home}/.gemini/settings.json`]: JSON.stringify(SETTINGS),
        // What the client saves when the user trusts the folder and accepts its subagent.
        [`${home}/.gemini/trustedFolders.json`]: JSON.stringify({ [root]: 'TRUST_FOLDER' }),
        [`${home}/.gemini/acknowledgments/agents.json`]: JSON.stringify({ [root]: { 'comet-verifier': hash } }),
      },
    };
  },
  turn: ({ prompt, resume }) => ['--approval-mode', 'yolo', ...(resume ? ['--resume', 'latest'] : []), '-p', prompt],
  invoke: (skill, words) => `Use the ${skill} skill: ${words}`,

  loadSkill: (name) => ({ tool: 'activate_skill', args: { name } }),
  read: (file_path) => ({ tool: 'read_file', args: { file_path } }),
  write: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
  shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
  delegate: (agent_name, prompt) => ({ tool: 'invoke_agent', args: { agent_name, prompt } }),
  subagentVerdict: (answer) => ({ tool: 'complete_task', args: { result: JSON.stringify(answer) } }),
};
