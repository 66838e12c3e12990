import path from 'node:path';

const VERSION = '0.1.0-rc.8';
const PEERS = `invariants scope fs atomic-write shell bash-local sandbox compaction workflow code-runtime timeout spill
  session-telemetry anonymous-user-id output-retention session-title-llm subagent-in-process-driver`.split(/\s+/);
/** dsh does not start with the newest Cordis that its ranges allow. */
const CORDIS = {
  cordis: '4.0.1',
  'cordis-plugin-group': '1.0.1',
  'cordis-plugin-hmr': '1.0.16',
  'cordis-plugin-include': '1.0.6',
  'cordis-plugin-loader': '1.0.2',
  'cordis-plugin-timer': '1.1.3',
};
const pins = [['dsh', VERSION], ...PEERS.map((name) => [`dsh-${name}`, VERSION]), ...Object.entries(CORDIS)];

const SCRIPTED_USER = [
  { id: 'headless-runner', disabled: true },
  {
    insert: [
      { id: 'tool-ask-user', name: '@deepseek-ai/dsh-tool-ask-user' },
      { id: 'scripted-user', name: path.join(import.meta.dirname, 'dsh-user.mjs') },
    ],
  },
];

export const dsh = {
  id: 'dsh',
  packages: Object.fromEntries(pins.map(([name, version]) => [`@deepseek-ai/${name}`, version])),
  npmFlags: ['--legacy-peer-deps'],
  executable: '.bin/dsh',
  node: 24,
  assurance: 'host-attested',
  setup: ({ url, key }) => ({
    env: { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: key, DSH_TELEMETRY_MODE: 'DISABLED' },
    files: { '../scripted-user.yml': JSON.stringify(SCRIPTED_USER) },
  }),
  turn: ({ prompt, resume }) => [
    '--profile',
    'headless',
    ...(resume ? ['--patch', '../scripted-user.yml'] : []),
    prompt,
  ],
  invoke: (skill, words) => `/${skill} ${words}`,

  // The model's steps, in this client's tools.
  read: (file_path) => ({ tool: 'read', args: { file_path } }),
  write: (file_path, content) => ({ tool: 'write', args: { file_path, content } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'Run a command' } }),
  delegate: (_name, prompt) => ({
    tool: 'subagent',
    args: { description: 'Verify', prompt, run_in_background: false },
  }),
};
