import { isRefusal, message } from '../engine/finding.ts';
import type { Command } from './arguments.ts';
import { gateInput, handing, mutation, text } from './flags.ts';

const views = () => import('../bundles/creator/views.ts');

export const CREATOR_COMMANDS: Record<string, Command> = {
  creator: { flags: {}, run: async () => ({ summary: message('creator-explained') }) },
  'creator start': {
    operand: '<name>',
    flags: { goal: '<text>', agent: '<id>' },
    run: ({ operand = '', flags }, session) =>
      session.inProject(async (context) =>
        (await import('../bundles/creator/start.ts')).startSkill(context, operand, {
          goal: text(flags.goal),
          agent: text(flags.agent),
        }),
      ),
  },
  'creator next': mutation(
    { operand: '[name]', flags: handing },
    async ({ choose, ...request }, { flags }, session) => {
      const input = await gateInput(choose, flags);
      if (isRefusal(input)) return input;
      return session.inProject(async (context) => (await views()).advanceSkill(context, { ...request, input }));
    },
  ),
  'creator status': {
    operand: '[name]',
    flags: {},
    run: ({ operand }, session) =>
      session.inProject(async ({ project }) => (await views()).skillStatus(project, operand)),
  },
  'creator list': {
    flags: {},
    run: (_invocation, session) => session.inProject(async ({ project }) => (await views()).listCreations(project)),
  },
  'creator lint': {
    operand: '<folder>',
    flags: {},
    run: async ({ operand = '' }, { folder }) =>
      (await import('../bundles/creator/lint-folder.ts')).lintFolder(folder, operand),
  },
  'creator check': {
    operand: '<name>',
    flags: { agent: '<id>' },
    run: ({ operand = '', flags }, session) =>
      session.inProject(async (context) =>
        (await import('../bundles/creator/check.ts')).checkSkill(context, operand, text(flags.agent)),
      ),
  },
};
