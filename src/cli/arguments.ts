import { parseArgs } from 'node:util';
import { type Finding, message, type Refusal, refuse } from '../engine/finding.ts';
import type { Output } from './render.ts';
import type { Session } from './session.ts';

/** A switch, a value with its placeholder, or a value out of a list. */
export type Flag = true | string | readonly string[];

export interface Invocation {
  /** The first positional argument, and those after it. */
  operand: string | undefined;
  rest: string[];
  flags: Record<string, string | boolean | undefined>;
}

export interface Command {
  /** As help shows it: `<name>` is required, `[name]` is not, and `…` allows any number more. */
  operand?: string;
  flags: Record<string, Flag>;
  run(invocation: Invocation, session: Session): Promise<Output | Refusal>;
}

export const GLOBAL_FLAGS: Record<string, Flag> = {
  json: true,
  'project-root': '<dir>',
  verbose: true,
  help: true,
  version: true,
};
const SHORT: Record<string, string> = { help: 'h', version: 'v', yes: 'y' };

export function parseCommandLine(
  args: string[],
  commands: Record<string, Command>,
): Invocation & { name: string | undefined; refusal?: Refusal } {
  const everyFlag = Object.assign({}, GLOBAL_FLAGS, ...Object.values(commands).map(({ flags }) => flags)) as Record<
    string,
    Flag
  >;
  const options = Object.fromEntries(
    Object.entries(everyFlag).map(([name, flag]) => [
      name,
      { type: flag === true ? 'boolean' : 'string', ...(SHORT[name] && { short: SHORT[name] }) } as const,
    ]),
  );
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags: Invocation['flags'] = values as Invocation['flags'];
  // A script reads JSON even when a flag without its value has swallowed this one.
  if (args.includes('--json')) flags.json = true;
  const words = [...positionals];
  if (words[0] === 'help') flags.help = Boolean(words.shift());
  // `comet native next` is `comet next`, and `comet native new` picks its workflow.
  if (words[0] === 'native') {
    words.shift();
    flags.workflow ??= 'native';
  }
  const [word] = words;
  // A subcommand's name is two words, the first of which is its group's.
  const group = Object.keys(commands).filter((each) => each.startsWith(`${word} `));
  // A group may be a command too, which then takes any word that names no subcommand.
  const isTwoWords = Object.hasOwn(commands, word ?? '') ? group.includes(`${word} ${words[1]}`) : group.length > 0;
  const spoken = words.slice(0, isTwoWords ? 2 : 1).join(' ');
  const operands = words.slice(isTwoWords ? 2 : 1);
  const command = Object.hasOwn(commands, spoken) ? commands[spoken] : undefined;
  const name = command ? spoken : group.length ? word : undefined;

  const findings: Finding[] = [];
  if (word !== undefined && !command) {
    const known = group.length ? group : new Set(Object.keys(commands).map((each) => each.split(' ')[0]));
    findings.push(message('command-unknown', { command: spoken, known: [...known].join(', ') }));
  }
  const allowed = { ...GLOBAL_FLAGS, ...command?.flags };
  const seen = new Set<string>();
  for (const token of findings.length ? [] : tokens) {
    if (token.kind !== 'option') continue;
    const flag = Object.hasOwn(allowed, token.name) ? allowed[token.name] : undefined;
    const params = { flag: token.rawName, command: name ?? '' };
    const swallowedAFlag = !token.inlineValue && Object.hasOwn(allowed, token.value?.match(/^--(.+)/)?.[1] ?? '');
    if (!flag) findings.push(message('flag-unknown', params));
    else if (seen.has(token.name)) findings.push(message('flag-repeated', params));
    else if (flag === true ? token.value !== undefined : !token.value?.trim() || swallowedAFlag) {
      findings.push(message(flag === true ? 'flag-takes-no-value' : 'flag-needs-value', params));
    } else if (Array.isArray(flag) && !flag.includes(token.value)) {
      findings.push(message('flag-value', { ...params, value: token.value ?? '', known: flag.join(', ') }));
    }
    seen.add(token.name);
  }
  const usage = command?.operand ?? '';
  const slots = usage.split(' ').filter(Boolean);
  const extra = usage.endsWith('…') ? undefined : operands[slots.length];
  if (command && extra !== undefined && !findings.length)
    findings.push(message('operand-stray', { operand: extra, command: name ?? '' }));
  const missing = slots[operands.length];
  if (missing?.startsWith('<'))
    findings.push(message('operand-missing', { operand: missing, usage, command: name ?? '' }));
  const [operand, ...rest] = operands;
  return { name, operand, rest, flags, ...(findings.length && { refusal: refuse('usage', ...findings) }) };
}
