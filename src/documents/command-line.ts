/** Quotes that suit sh and PowerShell alike. Only a path or a message can hold a sign that double quotes would expand. */
export function commandLine(args: string[]): string {
  const quoted = (arg: string): string => (/[$`"\\!]/.test(arg) ? `'${arg.replaceAll("'", "'\\''")}'` : `"${arg}"`);
  return args.map((arg) => (/^[\w./:-]+$/.test(arg) ? arg : quoted(arg))).join(' ');
}
