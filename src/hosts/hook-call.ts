/** Whether a command, or the text of a settings file, calls Comet's hook. */
export function callsHook(text: string): boolean {
  return /(?:comet-harness|comet\.cjs\\?['"]?) hook \w/.test(text);
}

/**
 * For hosts that refuse a tool when its hook fails, which would lock out a teammate who has no Comet. Refusals are
 * printed, so they need no exit code. The form is one that sh and PowerShell share.
 */
export function passingIfMissing(command: string): string {
  return `${command}; exit 0`;
}

/** Where Comet registers with Copilot, which Claude Code's hook must know too. */
export const COPILOT_HOOKS = '.github/hooks/comet.json';
