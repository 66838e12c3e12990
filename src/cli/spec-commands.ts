import type { Command } from './arguments.ts';

export const SPEC_COMMANDS: Record<string, Command> = {};
