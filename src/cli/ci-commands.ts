import type { Command } from './arguments.ts';

export const CI_COMMANDS: Record<string, Command> = {};
