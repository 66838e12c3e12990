import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { type Platform, withFrontMatter } from '../platform.ts';

/** OpenCode does not tell its shell the conversation, so the plugin does. */
export const SESSION_VARIABLE = 'COMET_OPENCODE_SESSION';

/** The last rule that matches decides. Allowing `read` outright would lift OpenCode's own guard on secrets. */
const permission = {
  '*': 'deny',
  read: { '*': 'allow', '*.env': 'deny', '*.env.*': 'deny', '*.env.example': 'allow' },
  grep: 'allow',
  glob: 'allow',
};

interface RunEvent {
  type?: string;
  part?: { text?: string };
}

export const opencode: Platform = {
  id: 'opencode',
  name: 'OpenCode',
  traces: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  skills: '.agents/skills',
  rule: { blockIn: 'AGENTS.md' },
  verifierAgent: {
    path: `.opencode/agents/${VERIFIER_AGENT}.md`,
    render: ({ description, body }) => withFrontMatter({ description, mode: 'subagent', permission }, body),
  },
  hookSettings: [],
  files: { '.opencode/plugins/comet.js': 'opencode.js' },
  trust: 'trust-opencode',
  shell: { marker: 'OPENCODE', session: SESSION_VARIABLE },
  headless: {
    launch: ({ prompt, model }) => ({
      input: prompt,
      argv: ['opencode', 'run', '--format', 'json', '--agent', VERIFIER_AGENT, ...(model ? ['--model', model] : [])],
      env: {
        // The project's agents, plugins and instructions are the Builder's to edit.
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          share: 'disabled',
          snapshot: false,
          agent: { [VERIFIER_AGENT]: { mode: 'primary', permission } },
        }),
        // A saved session would be the one that the user's next --continue resumes.
        OPENCODE_DB: ':memory:',
        // OpenCode prefers this to its real folder, and the calling shell may be in a subfolder.
        PWD: '.',
      },
    }),
    answer(stdout) {
      const events = stdout.split('\n').flatMap((line) => {
        const parsed = parseJson(line);
        return isRefusal(parsed) ? [] : [parsed.data as RunEvent | null];
      });
      return events.findLast((event) => event?.type === 'text')?.part?.text ?? stdout;
    },
  },
};
