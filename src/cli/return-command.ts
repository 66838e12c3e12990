import type { Command } from './arguments.ts';
import { text } from './flags.ts';

export const RETURN: Command = {
  operand: '<name> <task>',
  flags: { commit: '<rev>', blocked: '<why>', summary: '<text>', 'self-check': '<text>', method: '<text>' },
  run: ({ operand = '', rest: [task = ''], flags }, session) =>
    session.inProject(async (context) =>
      (await import('../changes/delegate/return-task.ts')).returnTask(context, {
        name: operand,
        task,
        commit: text(flags.commit),
        cwd: process.cwd(),
        blocked: text(flags.blocked),
        notes: {
          summary: text(flags.summary) ?? '',
          selfCheck: text(flags['self-check']) ?? '',
          method: text(flags.method),
        },
      }),
    ),
};
