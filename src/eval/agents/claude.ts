import * as v from 'valibot';
import { executable } from '../../hosts/claude/platform.ts';
import { userFolder } from '../../hosts/home.ts';
import type { Confinement, Tokens } from '../records.ts';
import { type Driver, option, type Start } from './driver.ts';
import { figure, matching, valuesIn } from './events.ts';
import { readMessages } from './message-stream.ts';
import { sumTokens } from './tokens.ts';
import { userSettings } from './user-files.ts';

const SIGN_IN = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'env'];
const MODEL = ['model', 'modelOverrides', 'effortLevel'];

/** Edits in the workspace and commands that only read need no rule. */
const SHELL: Record<Confinement, string[]> = {
  sandbox: ['Bash'],
  permissions: ['Bash(comet *)', 'PowerShell(comet *)'],
  none: ['Bash', 'PowerShell'],
};
const SANDBOX = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false };
const PROBES: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['bwrap', '--ro-bind', '/', '/', '--unshare-all', '--proc', '/proc', '--dev', '/dev', 'socat', '-V'],
  darwin: ['/usr/bin/sandbox-exec', '-p', '(version 1)(allow default)', '/usr/bin/true'],
};

const RETRY = v.object({ subtype: v.literal('api_retry'), error_status: v.nullish(v.number()), error: v.string() });
const BILL = v.object({
  type: v.literal('result'),
  total_cost_usd: v.number(),
  modelUsage: v.record(
    v.string(),
    v.object({
      inputTokens: figure,
      outputTokens: figure,
      cacheReadInputTokens: figure,
      cacheCreationInputTokens: figure,
    }),
  ),
});

/** The address goes in the settings, because an `env` there outranks the environment. */
function settings({ baseUrl, keep }: Pick<Start, 'baseUrl' | 'keep'>, more: object = {}): string[] {
  const own = userSettings(userFolder('.claude', 'CLAUDE_CONFIG_DIR')('settings.json'), [...SIGN_IN, ...MODEL]);
  const env = Object.assign({}, own.env, baseUrl && { ANTHROPIC_BASE_URL: baseUrl });
  return ['--settings', keep('claude-settings.json', JSON.stringify({ ...own, ...more, env }))];
}

const written = (tokens: Tokens | null): number => tokens?.output ?? 0;

export const claude: Driver = {
  sandboxProbe: () => PROBES[process.platform] ?? null,
  invocation: /^\/(\S+)/g,

  // Without the source `user` it loads none of the user's skills, plugins, hooks or instructions.
  launch: (start) => ({
    input: start.prompt,
    argv: [
      ...[executable(), '-p', '--output-format', 'stream-json', '--verbose'],
      ...['--setting-sources', 'project,local', '--strict-mcp-config'],
      ...['--allowedTools', ['Skill', ...SHELL[start.confinement]].join(), '--permission-mode', 'acceptEdits'],
      ...settings(start, { autoMemoryEnabled: false, ...(start.confinement === 'sandbox' && { sandbox: SANDBOX }) }),
      ...[...option('--model', start.model), ...option('--resume', start.session)],
    ],
  }),

  asJudge: (launch, start) => ({ ...launch, argv: [...launch.argv, ...settings(start)] }),

  read(stdout, before) {
    const values = valuesIn(stdout);
    const { replies, closing, ...stream } = readMessages(values);
    const [retry] = matching(RETRY, values.slice(-1));
    const heard = { ...stream, retrying: retry && [retry.error_status, retry.error].join(' ').trim() };
    const turns = before.turns + replies.length;
    const bill = matching(BILL, values).at(-1);
    if (!bill) return { ...heard, turns, tokens: sumTokens([before.tokens, ...replies]), costUsd: before.costUsd };
    const tokens = sumTokens(
      Object.values(bill.modelUsage).map((usage) => ({
        input: usage.inputTokens,
        output: usage.outputTokens,
        cacheRead: usage.cacheReadInputTokens,
        cacheWrite: usage.cacheCreationInputTokens,
      })),
    );
    // The bill takes in subagents, and earlier turns when the client has restored them. `closing` has neither.
    const hasEarlier = written(tokens) >= written(before.tokens) + written(closing);
    if (hasEarlier) return { ...heard, turns, tokens, costUsd: bill.total_cost_usd };
    const costUsd = (before.costUsd ?? 0) + bill.total_cost_usd;
    return { ...heard, turns, tokens: sumTokens([before.tokens, tokens]), costUsd };
  },
};
