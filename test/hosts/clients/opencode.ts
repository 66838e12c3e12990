/** With these in place OpenCode does not try to download its plugin SDK into a config folder. */
function sdkStubs(folder) {
  const manifest = { dependencies: { '@opencode-ai/plugin': '*' } };
  return {
    [`${folder}/package.json`]: JSON.stringify(manifest),
    [`${folder}/package-lock.json`]: JSON.stringify({ packages: { '': manifest } }),
    [`${folder}/node_modules/.keep`]: '',
    [`${folder}/.gitignore`]: 'node_modules\npackage.json\npackage-lock.json\n.gitignore\n',
  };
}

export const opencode = {
  id: 'opencode',
  packages: { 'opencode-ai': '1.19.5' },
  executable: `opencode-linux-${process.arch}/bin/opencode`,
  setup: ({ url, key, home }) => ({
    env: Object.fromEntries(
      ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'].map((part) => [
        `OPENCODE_DISABLE_${part}`,
        '1',
      ]),
    ),
    files: {
      ...sdkStubs('.opencode'),
      ...sdkStubs(`${home}/.config/opencode`),
      [`${home}/.config/opencode/opencode.json`]: JSON.stringify({
        model: 'mock/mock',
        share: 'disabled',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: key },
            models: { mock: {}, 'gpt-5': {} },
          },
        },
      }),
    },
  }),
  turn: ({ prompt, resume }) => ['run', ...(resume ? ['--continue'] : []), ...[prompt].flat()],
  invoke: (skill, words) => ['--command', skill, words],

  // The model's steps, in this client's tools.
  read: (filePath) => ({ tool: 'read', args: { filePath } }),
  write: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'Run a command' } }),
  delegate: (subagent_type, prompt) => ({ tool: 'task', args: { subagent_type, description: 'Verify', prompt } }),
};
