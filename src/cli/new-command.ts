import type { Command } from './arguments.ts';
import { ISOLATIONS, isolationOf, text } from './flags.ts';

export const NEW: Command = {
  operand: '<name>',
  flags: { workflow: '<id>', isolation: ISOLATIONS },
  run: ({ operand = '', flags }, session) =>
    session.inProject(async (context) =>
      (await import('../changes/create.ts')).createChange(context, operand, text(flags.workflow), isolationOf(flags)),
    ),
};
