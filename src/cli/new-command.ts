import { languageOf } from '../../content/index.ts';
import type { Command } from './arguments.ts';
import { ISOLATIONS, isolationOf, text } from './flags.ts';

export const NEW: Command = {
  operand: '<name>',
  flags: { workflow: '<id>', isolation: ISOLATIONS, capability: '<id>', task: '<text>', language: ['en', 'zh-CN'] },
  run: ({ operand = '', flags }, session) =>
    session.inProject(async (context) =>
      (await import('../changes/create.ts')).createChange(context, operand, text(flags.workflow), isolationOf(flags), {
        capability: text(flags.capability),
        task: text(flags.task),
        language: languageOf(text(flags.language)),
      }),
    ),
};
