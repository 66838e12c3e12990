/** Whether a command, or the text of a settings file, calls Comet's hook. */
export function callsHook(text: string): boolean {
  return /(?:comet-harness|comet\.cjs\\?['"]?) hook \w/.test(text);
}
