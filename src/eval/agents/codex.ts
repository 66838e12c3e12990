import fs from 'node:fs';
import path from 'node:path';
import { parse, stringify, TomlError } from 'smol-toml';
import { type Finding, message } from '../../engine/finding.ts';
import { sharedSkills, userFolder } from '../../hosts/home.ts';
import { ifReadable, realPath } from '../../store/files.ts';
import { codexHome, readCodex } from './codex-events.ts';
import { type Driver, option } from './driver.ts';
import { linkSignIn, picked, readUserFile } from './user-files.ts';

const SIGN_IN = ['model_provider', 'model_providers', 'openai_base_url', 'chatgpt_base_url', 'forced_login_method'];
const MODEL = ['model', 'model_reasoning_effort', 'model_verbosity', 'model_context_window', 'service_tier'];
/** What the user keeps from commands and from OpenAI stays kept. */
const PRIVACY = ['shell_environment_policy', 'analytics'];

const usersFolder = (file?: string): string => userFolder('.codex', 'CODEX_HOME')(file);

function usersConfig(): { config: Record<string, unknown> } | Finding {
  const file = usersFolder('config.toml');
  try {
    return { config: picked(parse(readUserFile(file)), [...SIGN_IN, ...MODEL, ...PRIVACY, 'windows']) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return message('agent-settings-invalid', { path: file, reason: error.message });
  }
}

function address({ model_provider: provider = 'openai' }: Record<string, unknown>, baseUrl: string | null): string[] {
  const key = provider === 'openai' ? 'openai_base_url' : `model_providers.${provider}.base_url`;
  return option('-c', baseUrl && `${key}=${JSON.stringify(baseUrl)}`);
}

/** Codex looks six folders deep, and follows links. */
function skillFiles(folder: string, depth = 6): string[] {
  return (ifReadable(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.name === 'SKILL.md') return [realPath(file)];
    return depth && !entry.isFile() && !entry.name.startsWith('.') ? skillFiles(file, depth - 1) : [];
  });
}

export const codex: Driver = {
  sandboxProbe: () => ['codex', 'sandbox', '--', process.execPath, '--version'],
  needsSandbox: true,
  invocation: /\$([\w-]+)/g,

  // In a folder of its own it finds none of the user's skills, plugins, hooks, rules or instructions.
  launch({ workspace, scratch, prompt, session, model, baseUrl, confinement, keep }) {
    const user = usersConfig();
    if ('id' in user) return user;
    const [home, temporary] = [codexHome(scratch), path.join(scratch, 'tmp')];
    linkSignIn(usersFolder(), home, ['auth.json', '.env']);
    fs.mkdirSync(temporary, { recursive: true });
    const config = {
      ...user.config,
      approval_policy: 'never',
      sandbox_mode: confinement === 'sandbox' ? 'workspace-write' : 'danger-full-access',
      // Other runs lie in /tmp. A workflow commits, and nobody is there to approve a write to .git.
      sandbox_workspace_write: { exclude_slash_tmp: true, writable_roots: [path.join(workspace, '.git')] },
      projects: { [realPath(workspace)]: { trust_level: 'trusted' } },
      features: { plugins: false, apps: false },
      skills: { config: skillFiles(sharedSkills()).map((file) => ({ path: file, enabled: false })) },
    };
    keep(path.relative(scratch, path.join(home, 'config.toml')), stringify(config));
    return {
      input: prompt,
      env: { CODEX_HOME: home, TMPDIR: temporary },
      argv: [
        // The only hooks in reach are the workspace's, which are what is being evaluated.
        ...['codex', 'exec', '--json', '--skip-git-repo-check', '--dangerously-bypass-hook-trust'],
        ...[...address(user.config, baseUrl), ...option('--model', model), ...option('resume', session), '-'],
      ],
    };
  },

  judgesInWords: true,
  asJudge(launch, { baseUrl }) {
    const user = usersConfig();
    return 'id' in user ? user : { ...launch, argv: [...launch.argv, '--json', ...address(user.config, baseUrl)] };
  },

  read: readCodex,
};
