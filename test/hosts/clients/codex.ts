import path from 'node:path';
import { packetIn } from '../harness/verdict.ts';

const TARGET = { x64: 'x86_64', arm64: 'aarch64' }[process.arch];
const patch = (body) => ({ tool: 'apply_patch', raw: `*** Begin Patch\n${body}\n*** End Patch\n` });
const shell = (cmd, more) => ({ tool: 'exec_command', args: { cmd, login: false, yield_time_ms: 30_000, ...more } });

/** Codex under one of its sandbox modes, with more lines for the top of the user's config. */
export const codexIn = (sandbox, settings = '') => ({
  id: 'codex',
  packages: { '@openai/codex': '0.177.4' },
  executable: `@openai/codex-linux-${process.arch}/vendor/${TARGET}-unknown-linux-musl/bin/codex`,
  setup: ({ url, key, home, root }) => ({
    // The throwaway HOME is under /tmp. Giving up /tmp for a smaller folder keeps it read-only, as a real one is.
    env: { SCRIPTED_API_KEY: key, TMPDIR: path.join(home, '../tmp') },
    files: {
      [path.join(home, '../tmp/.keep')]: '',
      [path.join(home, '.codex/config.toml')]: `${settings}
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
sandbox_mode = "${sandbox}"
sandbox_workspace_write.exclude_slash_tmp = true
analytics.enabled = false
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_API_KEY", wire_api = "responses" }
projects."${root}".trust_level = "trusted"
`,
    },
  }),
  // The flag stands in for the user's review of the hook in /hooks.
  turn: ({ prompt, resume }) => [
    'exec',
    '--dangerously-bypass-hook-trust',
    ...(resume ? ['resume', '--last'] : []),
    prompt,
  ],
  invoke: (skill, words) => `$${skill} ${words}`,

  // The model's steps, in this client's tools.
  useSkill: (skill) => shell(`cat .agents/skills/${skill}/SKILL.md`),
  read: (file) => shell(`cat '${file}'`),
  write: (file, content) => patch(`*** Add File: ${file}\n${content.replace(/\n$/, '').replace(/^/gm, '+')}`),
  shell,
  verdict: (answer) => ({ text: JSON.stringify({ ...answer, request_checks: [] }) }),
});

/** Only with full access can Codex start itself as the Verifier. */
export const codex = codexIn('danger-full-access');

/** The steps that start Comet's Verifier subagent on the packet that was last named, and wait for it. */
export const subagent = {
  call: (tool, args) => ({ tool, namespace: 'multi_agent_v1', args }),
  id: ({ text }) => text.match(/"agent_id":"([^"]+)/)[1],
  start:
    (extra = '') =>
    (request) =>
      subagent.call('spawn_agent', { agent_type: 'comet-verifier', message: packetIn(request) + extra }),
  wait: (request) => subagent.call('wait_agent', { targets: [subagent.id(request)] }),
  isAsking: ({ text }) => text.includes('Your prompt is the path of a packet'),
};
