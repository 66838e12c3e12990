import path from 'node:path';
import { userFolder } from '../../hosts/home.ts';
import { type Driver, option } from './driver.ts';
import { valuesIn } from './events.ts';
import { readMessages } from './message-stream.ts';
import { apartFromCache, sumTokens } from './tokens.ts';
import { linkSignIn, userSettings } from './user-files.ts';

const CARRIED = ['$version', 'security', 'model', 'modelProviders', 'env', 'privacy'];

/** The mode that approves edits approves them anywhere, so rules name the workspace. */
const ALLOWED = ['skill', 'agent', 'edit(./**)', 'write_file(./**)'];

export const qwen: Driver = {
  sandboxProbe: () => null,
  invocation: /^\/(\S+)/g,

  // In a folder of its own it finds none of the user's extensions, hooks or instructions. Skills also lie elsewhere.
  launch({ scratch, prompt, session, model, baseUrl, confinement, keep }) {
    const own = userFolder('.qwen', 'QWEN_HOME');
    const home = path.join(scratch, 'qwen');
    linkSignIn(own(), home, ['oauth_creds.json', '.env']);
    const settings = {
      ...userSettings(own('settings.json'), CARRIED),
      skills: { disabledLevels: ['user'] },
      memory: { enableManagedAutoMemory: false },
      permissions: { allow: [...ALLOWED, confinement === 'none' ? 'run_shell_command' : 'run_shell_command(comet *)'] },
    };
    keep('qwen/settings.json', JSON.stringify(settings));
    return {
      input: prompt,
      env: { QWEN_HOME: home },
      argv: [
        ...['qwen', '--output-format', 'stream-json', '--approval-mode', 'default'],
        ...[...option('--model', model), ...option('--openai-base-url', baseUrl), ...option('--resume', session)],
      ],
    };
  },

  asJudge: (launch, { baseUrl }) => ({ ...launch, argv: [...launch.argv, ...option('--openai-base-url', baseUrl)] }),

  read(stdout, before) {
    const { replies, closing, ...heard } = readMessages(valuesIn(stdout));
    const tokens = closing ? apartFromCache(closing) : sumTokens([before.tokens, ...replies.map(apartFromCache)]);
    return { ...heard, tokens, costUsd: null, turns: before.turns + replies.length };
  },
};
