import fs from 'node:fs';
import { rootCertificates } from 'node:tls';

export const copilot = {
  id: 'copilot',
  packages: { '@github/copilot': '1.0.102' },
  executable: `@github/copilot-linux-${process.arch}/copilot`,
  setup: ({ url, key, home, root }) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: key,
      COPILOT_MODEL: 'scripted',
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '1000000',
      // It will not start without a trust root, even for plain HTTP.
      SSL_CERT_FILE: `${home}/roots.pem`,
    },
    files: {
      [`${home}/roots.pem`]: rootCertificates.join('\n'),
      [`${home}/.copilot/config.json`]: JSON.stringify({ trustedFolders: [root] }),
    },
  }),
  turn: ({ prompt, resume }) => ['--allow-all-tools', ...(resume ? ['--continue'] : []), '-p', prompt],
  invoke: (skill, words) => `Use the ${skill} skill: ${words}`,
  assurance: 'host-attested',

  loadSkill: (skill) => ({ tool: 'skill', args: { skill } }),
  read: (path) => ({ tool: 'view', args: { path } }),
  // Its create tool refuses a file that exists.
  write: (path, text) => () =>
    fs.existsSync(path)
      ? { tool: 'edit', args: { path, old_str: fs.readFileSync(path, 'utf8'), new_str: text } }
      : { tool: 'create', args: { path, file_text: text } },
  shell: (command) => ({ tool: 'bash', args: { command, description: 'Run a command' } }),
  delegate: (agent_type, prompt) => ({
    tool: 'task',
    args: { agent_type, name: 'verify', description: 'Verify', prompt, mode: 'sync' },
  }),
};
