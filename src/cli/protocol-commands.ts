import type { Command } from './arguments.ts';

export const PROTOCOL_COMMANDS: Record<string, Command> = {};
