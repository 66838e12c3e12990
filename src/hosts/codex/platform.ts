import path from 'node:path';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { sharedSkills, userFolder } from '../home.ts';
import { type HookSettings, matcherGroups, type Platform, type VerifierAgent } from '../platform.ts';
import { inCodexSandbox } from './sandbox.ts';

const MATCHERS = {
  PreToolUse: '^(Bash|apply_patch|.*spawn_agent|mcp__.*)$',
  PostToolUse: 'Bash|request_user_input',
  UserPromptSubmit: null,
  SessionStart: null,
  SubagentStop: VERIFIER_AGENT,
};

/** A JSON string is a TOML string too. */
const toml = (fields: Record<string, string>): string =>
  Object.entries(fields)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join('');

/** Codex sends a schema as strict, and the API refuses one with an optional property. */
const strict = (schema: { properties?: object }): object => ({
  ...schema,
  required: Object.keys(schema.properties ?? {}),
});

/** Codex also reads the configuration of the folders above a project, each under its own trust. */
function untrusted(folder: string): string[] {
  const parent = path.dirname(folder);
  return [`${JSON.stringify(folder)}={trust_level="untrusted"}`, ...(parent === folder ? [] : untrusted(parent))];
}

const verifierAgent: VerifierAgent = {
  path: `.codex/agents/${VERIFIER_AGENT}.toml`,
  // A subagent may get its parent's sandbox whatever this says, so it is the hook that refuses its writes.
  render: ({ body, ...agent }) => toml({ ...agent, sandbox_mode: 'read-only', developer_instructions: body }),
};

const settings: HookSettings = {
  path: '.codex/hooks.json',
  entries: (command) => matcherGroups(MATCHERS, { command, timeout: 30 }),
};

export const codex: Platform = {
  id: 'codex',
  name: 'Codex',
  basis: 'run',
  dialect: 'codex',
  traces: ['.codex'],
  skills: '.agents/skills',
  rule: { blockIn: 'AGENTS.md' },
  verifierAgent,
  hookSettings: [settings],
  namesSubagents: true,
  global() {
    const at = userFolder('.codex', 'CODEX_HOME');
    return {
      traces: [at()],
      skills: sharedSkills(),
      rule: { blockIn: at('AGENTS.md') },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.toml`) },
      hookSettings: [{ ...settings, path: at('hooks.json') }],
    };
  },
  trust: 'trust-codex',
  shell: { marker: 'CODEX_THREAD_ID', session: 'CODEX_SESSION_ID' },
  headless: {
    // An untrusted project's config, hooks, rules and MCP servers are not loaded, so the Builder cannot loosen this.
    launch: ({ root, prompt, schema, model, keep }) => ({
      input: prompt,
      argv: [
        ...['codex', 'exec', '--sandbox', 'read-only', '-c', 'approval_policy="never"', '--ignore-rules'],
        ...['-c', `projects={${untrusted(root).join()}}`, '-c', 'project_doc_max_bytes=0'],
        ...['--output-schema', keep('schema.json', JSON.stringify(strict(schema)))],
        ...['--ephemeral', '--skip-git-repo-check', ...(model ? ['--model', model] : []), '-'],
      ],
    }),
    // Only the last message goes to stdout.
    answer: (stdout) => stdout,
    nests: (env) => !env.CODEX_SANDBOX_NETWORK_DISABLED && !inCodexSandbox(env),
  },
};
