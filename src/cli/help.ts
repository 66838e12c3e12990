import { type Language, type MessageId, say } from '../../content/index.ts';
import { type Flag, GLOBAL_FLAGS } from './arguments.ts';
import { COMMANDS } from './commands.ts';

export function helpText(language: Language, name: string | undefined): string {
  const text = (id: string): string => say(language, { id: id as MessageId });
  const table = (rows: [string, string][]): string[] => {
    const width = Math.max(...rows.map(([left]) => left.length));
    return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
  };
  const flagRows = (flags: Record<string, Flag>): [string, string][] =>
    Object.entries(flags).map(([flag, value]) => [
      `--${flag} ${value === true ? '' : [value].flat().join('|')}`,
      text(`help-flag-${flag}`),
    ]);

  const command = name ? COMMANDS[name] : undefined;
  const lines = command
    ? [
        `comet ${name} ${command.operand ?? ''}`,
        text(`help-${name}`),
        '',
        ...table(flagRows({ ...command.flags, ...GLOBAL_FLAGS })),
      ]
    : [
        text('help'),
        '',
        ...table(
          Object.entries(COMMANDS).map(([each, { operand }]) => [
            `comet ${each} ${operand ?? ''}`,
            text(`help-${each}`),
          ]),
        ),
        '',
        ...table(flagRows(GLOBAL_FLAGS)),
      ];
  return `${lines.map((line) => line.trimEnd()).join('\n')}\n`;
}
