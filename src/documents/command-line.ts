import { shellWord } from '../../content/shell-word.ts';

/** A command to print, which sh and PowerShell read alike. */
export const commandLine = (args: string[]): string => args.map(shellWord).join(' ');
