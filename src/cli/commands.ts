import { languageOf } from '../../content/index.ts';
import { isRefusal, message, refuse } from '../engine/finding.ts';
import { findPlatform, PLATFORMS, trustStep } from '../hosts/platforms.ts';
import { ARCHIVE } from './archive-command.ts';
import type { Command } from './arguments.ts';
import { BUNDLE_COMMANDS } from './bundle-commands.ts';
import { CI_COMMANDS } from './ci-commands.ts';
import { CLASSIC_COMMANDS } from './classic-commands.ts';
import { COMPLETION } from './completion-command.ts';
import { CREATOR_COMMANDS } from './creator-commands.ts';
import { DASHBOARD } from './dashboard-command.ts';
import { EVAL } from './eval-command.ts';
import { confirmable, gateInput, guarded, handing, LANGUAGES, mutation, readInput, text } from './flags.ts';
import { INSTALL_COMMANDS } from './install-commands.ts';
import { NEW } from './new-command.ts';
import { PROTOCOL_COMMANDS } from './protocol-commands.ts';
import { RESUME_COMMANDS } from './resume-commands.ts';
import { RETURN } from './return-command.ts';
import { projectLanguage } from './session.ts';
import { SPEC_COMMANDS } from './spec-commands.ts';

// Each use case is imported when it is called, so that a command pays only for what it uses.

const setAside = (action: 'pause' | 'cancel', operand: string): Command =>
  confirmable(operand, (request, _invocation, session) =>
    session.inProject(async (context) => (await import('../changes/set-aside.ts')).setAside(context, action, request)),
  );

export const COMMANDS: Record<string, Command> = {
  ...INSTALL_COMMANDS,
  new: NEW,
  next: mutation({ operand: '[name]', flags: handing }, async ({ choose, ...request }, { flags }, session) => {
    const input = await gateInput(choose, flags);
    if (isRefusal(input)) return input;
    return session.inProject(async (context) =>
      (await import('../changes/advance.ts')).advance(context, { ...request, input }),
    );
  }),
  status: {
    operand: '[name]',
    flags: { details: true, 'include-history': true },
    run: ({ operand, flags }, session) =>
      session.inProject(async ({ project }) => {
        const { changeStatus, projectStatus } = await import('../changes/status.ts');
        const details = flags.details === true;
        return operand === undefined
          ? projectStatus(project, { details, history: flags['include-history'] === true })
          : changeStatus(project, operand, details);
      }),
  },
  verdict: mutation(
    { operand: '[name]', flags: { input: '<file|->', ...guarded } },
    async (request, { flags }, session) => {
      const file =
        readInput(text(flags.input)) ??
        refuse('usage', message('flag-needs-value', { flag: '--input', command: 'verdict' }));
      if (isRefusal(file)) return file;
      return session.inProject(async (context) =>
        (await import('../changes/submit-verdict.ts')).submitVerdict(context, request, file.text),
      );
    },
  ),
  return: RETURN,
  archive: ARCHIVE,
  reopen: mutation({ operand: '<name>', flags: { ...guarded, since: '<ref>' } }, (request, { flags }, session) =>
    session.inProject(async (context) =>
      (await import('../changes/reopen/reopen.ts')).reopenChange(context, { ...request, since: text(flags.since) }),
    ),
  ),
  pause: setAside('pause', '[name]'),
  cancel: setAside('cancel', '<name>'),
  ...CI_COMMANDS,
  ...SPEC_COMMANDS,
  ...RESUME_COMMANDS,
  ...CLASSIC_COMMANDS,
  ...PROTOCOL_COMMANDS,
  eval: EVAL,
  ...CREATOR_COMMANDS,
  dashboard: DASHBOARD,
  ...BUNDLE_COMMANDS,
  completion: COMPLETION,
  demo: {
    flags: { language: LANGUAGES },
    run: async ({ flags }, { folder }) =>
      (await import('../demo/run-demo.ts')).runDemo(languageOf(text(flags.language)) ?? projectLanguage(folder)),
  },
  hook: {
    operand: '<platform>',
    flags: {},
    // The launcher sends every platform that has a hook to the hook's own bundle.
    async run({ operand: platform = '' }) {
      const hookless = findPlatform(platform);
      const known = PLATFORMS.flatMap(({ id, dialect }) => (dialect ? id : [])).join(', ');
      return refuse('usage', hookless ? trustStep(hookless) : message('platform-unknown', { platform, known }));
    },
  },
};
