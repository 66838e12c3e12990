/** One argument of a command: a value or a list of them, or the name of a parameter. */
export interface Argument {
  values: string[];
  isName: boolean;
}

export interface Parameters {
  has(name: string): boolean;
  get(name: string): string[] | undefined;
}

const SWITCHES =
  'append recurse force whatif confirm nonewline noclobber passthru verbose debug raw file directory container asbytestream notypeinformation usebasicparsing parent leaf resolve'.split(
    ' ',
  );
const VALUED =
  'path literalpath filepath destination destinationpath newname name value itemtype filter include exclude outfile encoding childpath variable'.split(
    ' ',
  );
const ALIASES: Record<string, string> = {
  type: 'itemtype',
  lp: 'literalpath',
  pspath: 'literalpath',
  target: 'value',
  wi: 'whatif',
};

/** Binds arguments as PowerShell does: by a name or the start of one, then by position. */
export function bind(args: Argument[], positions: string[]): Parameters {
  const bound = new Map<string, string[]>();
  const loose: string[][] = [];
  const known = [...positions, ...SWITCHES, ...VALUED];
  for (let index = 0; index < args.length; index++) {
    const { values = [], isName } = args[index] ?? {};
    if (!isName) {
      loose.push(values);
      continue;
    }
    const [, written = '', joined] = /^-(\w+)(?::(.*))?/s.exec(values[0] ?? '') ?? [];
    const start = written.toLowerCase();
    const name = known.includes(start)
      ? start
      : (ALIASES[start] ?? known.find((each) => each.startsWith(start)) ?? start);
    if (joined?.toLowerCase() === 'false') continue;
    const takes = !joined && !SWITCHES.includes(name) && args[index + 1]?.isName === false;
    bound.set(name, takes ? (args[++index]?.values ?? []) : [joined ?? '']);
  }
  for (const name of positions) {
    const given = bound.has(name) || (/^(?:file)?path$/.test(name) && (bound.has('literalpath') || bound.has('path')));
    const values = given ? undefined : loose.shift();
    if (values) bound.set(name, values);
  }
  return { has: (name) => bound.has(name), get: (name) => bound.get(name) };
}
