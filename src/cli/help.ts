import { textOf } from '../../content/catalogs.ts';
import { type Language, type MessageId, say } from '../../content/index.ts';
import { type Flag, GLOBAL_FLAGS } from './arguments.ts';
import { COMMANDS } from './commands.ts';
import { EXAMPLES } from './examples.ts';

export function helpText(language: Language, name: string | undefined): string {
  const text = (id: string): string => say(language, { id: id.replace(' ', '-') as MessageId });
  const table = (rows: [string, string][]): string[] => {
    const width = Math.max(...rows.map(([left]) => left.length));
    return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
  };
  const flagRows = (flags: Record<string, Flag>): [string, string][] =>
    Object.entries(flags).map(([flag, value]) => [
      `--${flag} ${value === true ? '' : [value].flat().join('|')}`,
      // A command may mean something of its own by a flag that others have too.
      textOf(language, `help-${name}-flag-${flag}`) ?? text(`help-flag-${flag}`),
    ]);

  const command = name ? COMMANDS[name] : undefined;
  // The overview has one row for a group, whose own help lists its commands.
  const rows = Object.entries(COMMANDS).flatMap(([each, { operand = '' }]): [string, string][] => {
    const [group = '', subcommand] = each.split(' ');
    if (name ? group !== name : subcommand && group in COMMANDS) return [];
    return [
      subcommand && !name
        ? [`comet ${group} <command>`, text(`help-${group}`)]
        : [`comet ${each} ${operand}`, text(`help-${each}`)],
    ];
  });
  const lines = command
    ? [
        `comet ${name} ${command.operand ?? ''}`,
        text(`help-${name}`),
        '',
        ...(rows.length > 1 ? [...table(rows.slice(1)), ''] : []),
        ...table(flagRows({ ...command.flags, ...GLOBAL_FLAGS })),
        '',
        text('help-examples'),
        ...(EXAMPLES[name ?? ''] ?? []).map((example) => `  comet ${name} ${example}`),
      ]
    : [text(name ? `help-${name}` : 'help'), '', ...table([...new Map(rows)]), '', ...table(flagRows(GLOBAL_FLAGS))];
  return `${lines.map((line) => line.trimEnd()).join('\n')}\n`;
}
