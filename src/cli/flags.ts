import type { Request } from '../changes/advance.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { DOCUMENT_MB, decode, readDocument, tooLarge } from '../store/documents.ts';
import type { Command, Invocation } from './arguments.ts';
import { readStandardInput } from './streams.ts';

// The flags that several commands share, and how they are read.

export const LANGUAGES = ['en', 'zh-CN', 'zh'];
export const ISOLATIONS = ['current', 'branch', 'worktree'] as const;
export const guarded = { 'expected-state-version': '<n>' };
export const choosing = { ...guarded, choose: '<id>', confirmed: true } as const;

export const handing = { summary: '<text>', input: '<file|->', results: '<id=result; …>', note: '<text>', ...choosing };

export const text = (value: Invocation['flags'][string]): string | undefined =>
  typeof value === 'string' ? value : undefined;

export const list = (value: Invocation['flags'][string]): string[] | undefined =>
  text(value)
    ?.split(',')
    .map((word) => word.trim());

/** A program and its arguments. Double quotes keep a word together. */
export const wordsOf = (value: Invocation['flags'][string]): string[] | undefined =>
  text(value)
    ?.match(/"[^"]*"|\S+/g)
    ?.map((word) => word.replace(/^"(.*)"$/, '$1'));

/** `flag` is as the user typed it, or an operand's placeholder. */
export function wrongValue(flag: string, value: string, known: string): Refusal {
  return refuse('usage', message('flag-value', { flag, value, known }));
}

/** Refuses the first of the values that is given and not known. */
export function notAmong(known: readonly string[], flag: string, ...values: (string | undefined)[]): Refusal | null {
  const value = values.find((each) => each !== undefined && !known.includes(each));
  return value === undefined ? null : wrongValue(flag, value, known.join(', '));
}

/** `--confirmed` is short for `--choose confirm`. */
export const choiceOf = (flags: Invocation['flags']): string | undefined =>
  text(flags.choose) ?? (flags.confirmed ? 'confirm' : undefined);

/** What the commands that alter a change have in common. */
export function mutation(
  definition: Omit<Command, 'run'>,
  run: (
    request: { name: string | undefined; choose: string | undefined; expectedVersion: number | undefined },
    ...rest: Parameters<Command['run']>
  ) => ReturnType<Command['run']>,
): Command {
  return {
    ...definition,
    async run(invocation, session) {
      const { flags, operand: name } = invocation;
      const version = text(flags['expected-state-version']);
      if (version !== undefined && !/^\d+$/.test(version))
        return wrongValue('--expected-state-version', version, '1, 2, 3 …');
      const expectedVersion = version === undefined ? undefined : Number(version);
      return run({ name, choose: choiceOf(flags), expectedVersion }, invocation, session);
    },
  };
}

function readPiped(): string | Refusal {
  const bytes = readStandardInput(DOCUMENT_MB);
  return bytes ? decode(bytes, 'stdin') : tooLarge('stdin', DOCUMENT_MB);
}

export function readInput(file: string | undefined): { path: string; text: string } | Refusal | undefined {
  if (file === undefined) return undefined;
  const read = file === '-' ? readPiped() : readDocument(process.cwd(), file);
  if (read === null) return refuse('usage', { id: 'input-missing', path: file });
  return isRefusal(read) ? read : { path: file === '-' ? 'stdin' : file, text: read };
}

export async function gateInput(
  choose: string | undefined,
  flags: Invocation['flags'],
): Promise<Request['input'] | Refusal> {
  const file = readInput(text(flags.input));
  if (isRefusal(file)) return file;
  const handoff = (await import('../changes/read-handoff.ts')).readHandoff(text(flags.summary), file);
  if (isRefusal(handoff)) return handoff;
  const typed = text(flags.results);
  const results = typed === undefined ? undefined : (await import('../documents/judgements.ts')).parseResults(typed);
  if (isRefusal(results)) return results;
  return { choose: choose ?? (results && 'judge'), handoff, results, note: text(flags.note)?.trim() };
}

export const isolationOf = (flags: Invocation['flags']) => ({
  isolation: ISOLATIONS.find((each) => each === flags.isolation) ?? 'current',
});

/** A command whose one question has one answer. */
export function confirmable(operand: string | undefined, run: Parameters<typeof mutation>[1]): Command {
  return mutation({ operand, flags: choosing }, async (request, ...rest) =>
    request.choose && request.choose !== 'confirm'
      ? refuse('usage', message('choice-unknown', { choose: request.choose, options: 'confirm' }))
      : run(request, ...rest),
  );
}
