import path from 'node:path';
import { sharedSkills, userFolder } from '../home.ts';
import type { Platform } from '../platform.ts';

/** What could run a command or start an agent, and what would read instructions from the project. */
const LEFT_OUT = [
  ...['tool-bash', 'tool-pwsh', 'tool-subagent', 'tool-subagent-fork', 'tool-workflow', 'tool-ralph', 'tool-web'],
  ...['agent-instructions', 'tool-skill'],
];

const dshFolder = (): ReturnType<typeof userFolder> => userFolder('.dsh', 'DSH_HOME');

const PLUGIN_ID = 'comet-harness';

/** An entry either patches a plugin by its id, or inserts a list of them. */
function isAbout(entry: unknown): boolean {
  const { id, insert } = (entry ?? {}) as { id?: unknown; insert?: unknown };
  return id === PLUGIN_ID || (Array.isArray(insert) && insert.some((each) => each?.id === PLUGIN_ID));
}

export const dsh = {
  id: 'dsh',
  name: 'DeepSeek Harness',
  basis: 'run',
  dialect: 'dsh',
  traces: ['.dsh'],
  skills: '.agents/skills',
  rule: { blockIn: 'AGENTS.md' },
  hookSettings: [],
  userPlugin: {
    folder: () => path.resolve(dshFolder()()),
    path: 'plugins/comet-harness.mjs',
    content: 'dsh.mjs',
    list: 'cordis.patch.yml',
    entry: (url) => ({ insert: [{ id: PLUGIN_ID, name: url }] }),
    isAbout,
  },
  global() {
    const at = dshFolder();
    return {
      traces: [at()],
      skills: sharedSkills(),
      rule: { blockIn: at('AGENTS.md') },
      hookSettings: [],
    };
  },
  trust: 'trust-dsh',
  shell: { marker: 'DSH_SHELL', session: 'DSH_SESSION_ID' },
  headless: {
    launch({ prompt, model, keep }) {
      // dsh reads no task from standard input, and a packet can be longer than an argument may be.
      const patch = [
        { id: 'headless-runner', config: { task: prompt } },
        ...LEFT_OUT.map((id) => ({ id, disabled: true })),
        ...(model ? [{ id: 'agent-default-model', config: { provider: 'deepseek-official', model } }] : []),
      ];
      return {
        argv: ['dsh', '--profile', 'headless', '--patch', keep('patch.yml', JSON.stringify(patch)), 'verify'],
        env: { DSH_PERMISSION_MODE: 'read-only' },
      };
    },
    answer: (stdout) => stdout,
    // Its shell has no API key, and its sandbox forbids the folder where it keeps sessions.
    nests: () => false,
  },
} satisfies Platform;
