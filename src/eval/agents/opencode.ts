import path from 'node:path';
import * as v from 'valibot';
import { type Finding, message } from '../../engine/finding.ts';
import { configFolder } from '../../hosts/home.ts';
import { opencode as platform } from '../../hosts/opencode/platform.ts';
import type { TranscriptEntry } from '../records.ts';
import { type Driver, option, type Start } from './driver.ts';
import { figure, matching, valuesIn } from './events.ts';
import { sumTokens } from './tokens.ts';
import { userSettings } from './user-files.ts';

/** In the order in which OpenCode lays them over each other. */
const USER_FILES = ['config.json', 'opencode.json', 'opencode.jsonc'];
const CARRIED = ['provider', 'model', 'small_model', 'enabled_providers', 'disabled_providers'];

/** Untitled, a conversation costs one more request, which no event reports. */
const TITLE = ['--title', 'comet eval'];

/** The last rule that matches decides. A redirection is part of the text that it sees, and may lead anywhere. */
const ONLY_COMET = { '*': 'deny', 'comet *': 'allow', '*>*': 'deny', 'comet * 2>&1': 'allow', '*>*>*': 'deny' };
/** A rule that would ask ends the turn, since nobody is there to answer. */
const UNASKED = {
  question: 'deny',
  doom_loop: 'allow',
  read: { '*.env': 'deny', '*.env.*': 'deny', '*.env.example': 'allow' },
};
const CONFINED = { bash: ONLY_COMET, external_directory: 'deny', webfetch: 'deny', websearch: 'deny' };

const TEXT = v.object({ type: v.literal('text'), part: v.object({ text: v.string() }) });
const TOOL = v.object({
  type: v.literal('tool_use'),
  part: v.object({
    tool: v.string(),
    state: v.object({ input: v.unknown(), output: v.optional(v.string()), error: v.optional(v.string()) }),
  }),
});
const STEP = v.object({
  type: v.literal('step_finish'),
  part: v.object({
    cost: figure,
    tokens: v.object({
      input: figure,
      output: figure,
      reasoning: figure,
      cache: v.object({ read: figure, write: figure }),
    }),
  }),
});
const ERROR = v.object({
  type: v.literal('error'),
  error: v.object({ name: v.string(), data: v.optional(v.object({ message: v.optional(v.string()) })) }),
});

const usersSettings = (): Record<string, unknown>[] =>
  USER_FILES.map((name) => userSettings(configFolder('opencode')(name), CARRIED));

/** An address belongs to a provider, which the model's name begins with. */
function address(model: string | null | undefined, baseUrl: string | null): { settings: object } | Finding {
  if (!baseUrl) return { settings: {} };
  const named = model ?? usersSettings().findLast((settings) => settings.model)?.model;
  const provider = String(named).match(/^([^/]+)\//)?.[1];
  return provider
    ? { settings: { provider: { [provider]: { options: { baseURL: baseUrl } } } } }
    : message('agent-needs-provider');
}

/** Fills a config folder with the user's providers. OpenCode downloads its plugin SDK into one that seems to lack it. */
function keepConfig(keep: Start['keep']): void {
  const manifest = { dependencies: { '@opencode-ai/plugin': '*' } };
  const settings = usersSettings();
  const files = {
    ...Object.fromEntries(USER_FILES.map((name, at) => [name, settings[at]])),
    'package.json': manifest,
    'package-lock.json': { packages: { '': manifest } },
    'node_modules/.package-lock.json': {},
  };
  for (const [name, data] of Object.entries(files)) keep(`config/opencode/${name}`, JSON.stringify(data));
}

export const opencode: Driver = {
  sandboxProbe: () => null,

  // With a config folder and a home of its own it finds none of the user's skills, plugins, agents or instructions.
  // The sign-in lies in its data folder, which stays the user's.
  launch({ workspace, scratch, prompt, session, model, baseUrl, confinement, keep }) {
    const provider = address(model, baseUrl);
    if ('id' in provider) return provider;
    keepConfig(keep);
    const permission = { ...UNASKED, ...(confinement === 'none' ? { external_directory: 'allow' } : CONFINED) };
    const skills = { paths: [path.join(workspace, platform.skills)] };
    return {
      input: prompt,
      env: {
        XDG_CONFIG_HOME: path.join(scratch, 'config'),
        OPENCODE_TEST_HOME: scratch,
        OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
        OPENCODE_DISABLE_CLAUDE_CODE: '1',
        OPENCODE_CONFIG: '',
        OPENCODE_CONFIG_DIR: undefined,
        OPENCODE_PERMISSION: '',
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          share: 'disabled',
          snapshot: false,
          skills,
          permission,
          ...provider.settings,
        }),
        OPENCODE_DB: path.join(scratch, 'opencode.db'),
      },
      argv: [
        ...['opencode', 'run', '--dir', workspace, '--format', 'json'],
        ...[...option('--model', model), ...(session ? ['--session', session] : TITLE)],
      ],
    };
  },

  judgesInWords: true,
  asJudge({ argv, env, ...launch }, { baseUrl }) {
    const model = argv.find((_word, at) => argv[at - 1] === '--model');
    const provider = address(model, baseUrl);
    if ('id' in provider) return provider;
    const settings = { ...JSON.parse(env?.OPENCODE_CONFIG_CONTENT ?? '{}'), ...provider.settings };
    return { ...launch, argv: [...argv, ...TITLE], env: { ...env, OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) } };
  },

  read(stdout, before) {
    const values = valuesIn(stdout);
    const steps = matching(STEP, values).map(({ part }) => part);
    const error = matching(ERROR, values).at(-1)?.error;
    const tokens = steps.map(({ tokens: { input, output, reasoning, cache } }) => ({
      input,
      output: output + reasoning,
      cacheRead: cache.read,
      cacheWrite: cache.write,
    }));
    return {
      session: matching(v.object({ sessionID: v.string() }), values)[0]?.sessionID ?? null,
      transcript: matching(v.variant('type', [TEXT, TOOL]), values).flatMap(entries),
      outcome: error || steps.length ? { error: error && (error.data?.message ?? error.name) } : undefined,
      tokens: sumTokens([before.tokens, ...tokens]),
      // It gives 0 for a model whose price it does not know.
      costUsd: steps.reduce((sum, { cost }) => sum + cost, before.costUsd ?? 0) || null,
      turns: before.turns + steps.length,
    };
  },
};

function entries(event: v.InferOutput<typeof TEXT | typeof TOOL>): TranscriptEntry[] {
  if (event.type === 'text') return [{ role: 'agent', text: event.part.text }];
  const { tool, state } = event.part;
  return [
    { role: 'tool', tool, text: JSON.stringify(state.input) },
    { role: 'result', text: state.output ?? state.error ?? '' },
  ];
}
