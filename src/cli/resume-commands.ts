import type { Command } from './arguments.ts';

export const RESUME_COMMANDS: Record<string, Command> = {};
