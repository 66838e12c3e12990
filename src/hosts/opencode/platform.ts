import path from 'node:path';
import { say } from '../../../content/index.ts';
import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { configFolder, homeFolder, sharedSkills, userFolder } from '../home.ts';
import { type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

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

const verifierAgent: VerifierAgent = {
  path: `.opencode/agents/${VERIFIER_AGENT}.md`,
  render: ({ description, body }) => withFrontMatter({ description, mode: 'subagent', permission }, body),
};

export const opencode: Platform = {
  id: 'opencode',
  name: 'OpenCode',
  basis: 'run',
  dialect: 'opencode',
  traces: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  skills: '.agents/skills',
  rule: { blockIn: 'AGENTS.md' },
  verifierAgent,
  hookSettings: [],
  files: { '.opencode/plugins/comet.js': 'opencode.js' },
  alsoReads: ['.claude/skills'],
  global() {
    const at = configFolder('opencode');
    return {
      traces: [at()],
      skills: sharedSkills(),
      rule: { blockIn: at('AGENTS.md') },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.md`) },
      hookSettings: [],
      files: { [at('plugins/comet.js')]: 'opencode.js' },
      alsoReads: [userFolder('.claude')('skills')],
    };
  },
  trust: 'trust-opencode',
  shell: { marker: 'OPENCODE', session: SESSION_VARIABLE },
  headless: {
    launch({ root, language, prompt, model }) {
      // OpenCode imports a project's plugins whatever its flags say, and the Builder can write those. So it starts in
      // its own cache folder, above which only the user can put any, and reads the project from there.
      const folder = path.join(process.env.XDG_CACHE_HOME || path.join(homeFolder(), '.cache'), 'opencode');
      const external_directory = { [path.join(root, '*')]: 'allow' };
      const agent = { mode: 'primary', permission: { ...permission, external_directory } };
      return {
        input: `${say(language, { id: 'verifier-elsewhere', params: { root } })}\n\n${prompt}`,
        argv: [
          ...['opencode', 'run', '--dir', folder, '--format', 'json', '--agent', VERIFIER_AGENT],
          ...(model ? ['--model', model] : []),
        ],
        env: {
          OPENCODE_DISABLE_PROJECT_CONFIG: '1',
          OPENCODE_CONFIG_CONTENT: JSON.stringify({
            share: 'disabled',
            snapshot: false,
            agent: { [VERIFIER_AGENT]: agent },
          }),
          // A saved session could be the one that the user's next --continue resumes.
          OPENCODE_DB: ':memory:',
        },
      };
    },
    answer(stdout) {
      const events = stdout.split('\n').flatMap((line) => {
        const parsed = parseJson(line);
        return isRefusal(parsed) ? [] : [parsed.data as RunEvent | null];
      });
      return events.findLast((event) => event?.type === 'text')?.part?.text ?? stdout;
    },
  },
};
