import type { Command } from './arguments.ts';

const inspecting = () => import('../changes/inspect-protocols.ts');

function inspection(use: keyof Awaited<ReturnType<typeof inspecting>>, operand?: string): Command {
  return {
    operand,
    flags: {},
    run: ({ operand: wanted = '' }, session) =>
      session.inProject(async ({ project }) => (await inspecting())[use](project, wanted), true),
  };
}

export const PROTOCOL_COMMANDS: Record<string, Command> = {
  'protocol validate': inspection('validateProtocol', '<name|path>'),
  'protocol graph': inspection('drawProtocol', '<name|path>'),
  'protocol list': inspection('listProtocols'),
  'protocol skills': inspection('listSkills'),
};
