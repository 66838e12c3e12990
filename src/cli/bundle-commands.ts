import path from 'node:path';
import type { Destination } from '../bundles/publish/publish.ts';
import type { Context } from '../changes/context.ts';
import type { Report } from '../changes/report.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { detectCaller } from '../hosts/caller.ts';
import { realPath } from '../store/files.ts';
import { findRoot, projectAt } from '../store/find-root.ts';
import { projectWithDefaults } from '../store/project.ts';
import type { Command, Invocation } from './arguments.ts';
import { choiceOf, text } from './flags.ts';
import { isTerminal, type Session } from './session.ts';
import { EVERY_PLATFORM, platformsIn, WHERE, whereOf } from './where-flags.ts';

type Flags = Invocation['flags'];
const ANSWER = { choose: ['confirm'], confirmed: true } as const;
const UNREPEATED = [...Object.keys(ANSWER), 'json', 'verbose', 'project-root'];

function placeOf(flags: Flags) {
  const { scope = 'project', dryRun } = whereOf(flags);
  return { platforms: platformsIn(flags, EVERY_PLATFORM), scope, dryRun };
}

/** The answer, if there is one, and the command that a question's option repeats. */
function answerOf(words: string[], flags: Flags) {
  const given = Object.entries(flags).filter(([flag]) => !UNREPEATED.includes(flag));
  return {
    choose: choiceOf(flags),
    command: [
      ...words,
      ...given.flatMap(([flag, value]) => (value === true ? `--${flag}` : [`--${flag}`, `${value}`])),
    ],
  };
}

/** Bundles also work in a folder where Comet is not installed. */
async function anywhere(
  session: Session,
  isReadOnly: boolean,
  use: (context: Context) => Promise<Report | Refusal>,
): Promise<Report | Refusal> {
  const root = realPath(path.resolve(session.folder));
  if (findRoot(root)) return session.inProject(use, isReadOnly);
  const caller = detectCaller(root, process.env, () => isTerminal(0, 1));
  const result = await use({ project: await projectWithDefaults(root), caller, progress: () => () => undefined });
  if (session.folder === '.' || !('summary' in result)) return result;
  return (await import('../changes/report.ts')).withProjectRoot(result, root);
}

function destinationOf(flags: Flags): Destination | Refusal {
  const { to = 'store' } = flags;
  const stray = Object.entries({ repo: 'git', push: 'git', out: 'npm' }).find(([flag, of]) => flags[flag] && to !== of);
  if (stray) return refuse('usage', message('publish-flag-stray', { flag: `--${stray[0]}`, to: stray[1] }));
  if (to === 'npm') return { to, out: text(flags.out) };
  if (to !== 'git') return { to: 'store' };
  const repo = text(flags.repo);
  if (!repo) return refuse('usage', message('flag-needs-value', { flag: '--repo', command: 'publish' }));
  return { to, repo, push: flags.push === true };
}

export const BUNDLE_COMMANDS: Record<string, Command> = {
  bundle: {
    operand: '[folder]',
    flags: { out: '<file>', ...WHERE },
    run: async ({ operand = '.', flags }) =>
      (await import('../bundles/build-bundle.ts')).buildBundle(operand, { ...placeOf(flags), out: text(flags.out) }),
  },
  'bundle install': {
    operand: '<path|name>',
    flags: { ...WHERE, overwrite: true, ...ANSWER },
    async run({ operand: wanted = '', flags }, session) {
      const { installBundle } = await import('../bundles/install/install-bundle.ts');
      const answer = answerOf(['bundle', 'install', wanted], flags);
      const request = { wanted, ...placeOf(flags), overwrite: flags.overwrite === true, ...answer };
      return anywhere(session, request.dryRun, (context) => installBundle(context, request));
    },
  },
  'bundle list': {
    flags: { scope: WHERE.scope },
    run: async ({ flags }, { folder }) =>
      (await import('../bundles/list-bundles.ts')).listBundles(projectAt(folder), placeOf(flags).scope),
  },
  'bundle remove': {
    operand: '<bundle>',
    flags: { scope: WHERE.scope, 'dry-run': true },
    run: async ({ operand: name = '', flags }, { folder }) =>
      (await import('../bundles/install/remove-bundle.ts')).removeBundle(projectAt(folder), {
        name,
        ...placeOf(flags),
      }),
  },
  publish: {
    operand: '[folder]',
    flags: { to: ['store', 'git', 'npm'], repo: '<dir>', push: true, out: '<file>', 'dry-run': true, ...ANSWER },
    async run({ operand: folder = '.', flags }, session) {
      const destination = destinationOf(flags);
      if (isRefusal(destination)) return destination;
      const { publish } = await import('../bundles/publish/publish.ts');
      const request = {
        folder,
        destination,
        dryRun: flags['dry-run'] === true,
        ...answerOf(['publish', folder], flags),
      };
      return anywhere(session, request.dryRun, (context) => publish(context, request));
    },
  },
};
