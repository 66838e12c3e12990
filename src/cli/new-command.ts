import { languageOf } from '../../content/index.ts';
import type { Command } from './arguments.ts';
import { ISOLATIONS, isolationOf, LANGUAGES, text } from './flags.ts';

export const NEW: Command = {
  operand: '<name>',
  flags: {
    workflow: '<id>',
    protocol: '<path>',
    language: LANGUAGES,
    capability: '<id>',
    task: '<text>',
    since: '<ref>',
    isolation: ISOLATIONS,
    'change-branch': '<name>',
    'target-branch': '<name>',
    'worktree-path': '<dir>',
  },
  run: ({ operand = '', flags }, session) =>
    session.inProject(async (context) =>
      (await import('../changes/create.ts')).createChange(
        context,
        operand,
        text(flags.workflow),
        flags.isolation ? isolationOf(flags) : {},
        {
          capability: text(flags.capability),
          task: text(flags.task),
          language: languageOf(text(flags.language)),
          since: text(flags.since),
          protocol: text(flags.protocol),
          naming: {
            branch: text(flags['change-branch']),
            target: text(flags['target-branch']),
            folder: text(flags['worktree-path']),
          },
        },
      ),
    ),
};
