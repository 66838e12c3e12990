import path from 'node:path';
import type { Language, MessageId } from '../../content/index.ts';
import { type Finding, type Message, message, type Refusal, type RefusalKind } from '../engine/finding.ts';
import type { ChangeState, Item } from '../engine/state.ts';

const OPTION_ARGUMENTS: Record<string, string[]> = {
  judge: ['--results', '<id>=pass; <id>=fail: <what is wrong>; <id>=waive'],
};

export interface Continuation {
  disposition: 'continue' | 'running' | 'await-user' | 'blocked' | 'done';
  action: string;
  instructions: Message[];
  commandArgs: string[] | null;
  question?: Message;
  options?: { id: string; label: Message; commandArgs: string[] }[];
}

/** What a use case tells its caller, in no format yet. */
export interface Report {
  summary: Message;
  /** The summary is itself the `NEXT:` line that a script looks for. */
  tellsNext?: true;
  language?: Language;
  refused?: RefusalKind;
  findings?: Finding[];
  /** Lines for a reader. `data` holds the same for a program. */
  details?: Message[];
  data?: Record<string, unknown>;
  change?: {
    name: string;
    workflow: string;
    phase: string;
    status: ChangeState['status'];
    stateVersion: number;
    paused?: true;
  };
  artifacts?: Record<string, string>;
  acceptance?: Item[];
  continuation?: Continuation;
}

export interface Remarks {
  findings?: Finding[];
  refused?: RefusalKind;
  remedy?: string[];
  /** A phase has just begun, and the user wants to be asked before work on it does. */
  awaitsGo?: boolean;
  /** The state before this command. A step that it has just reached is explained in full, whatever else is remarked. */
  from?: ChangeState;
}

export function refusalReport(refusal: Refusal): Report {
  return { summary: message('refused'), ...refusal };
}

export function ask(id: string, details: Message[], options: string[], command: string[]): Continuation {
  return {
    disposition: 'await-user',
    action: id,
    instructions: details,
    commandArgs: null,
    question: message(`ask-${id}` as MessageId),
    options: options.map((option) => ({
      id: option,
      label: message(`option-${option}` as MessageId),
      commandArgs: ['comet', ...command, '--choose', option, ...(OPTION_ARGUMENTS[option] ?? [])],
    })),
  };
}

export function proceed(action: string, args: string[], instructions: Message[] = []): Continuation {
  return { disposition: 'continue', action, instructions, commandArgs: ['comet', ...args] };
}

/** The same report with each of its commands rewritten. */
export function withCommands(report: Report, rewrite: (args: string[]) => string[]): Report {
  const { continuation: next } = report;
  if (!next) return report;
  const options = next.options?.map((option) => ({ ...option, commandArgs: rewrite(option.commandArgs) }));
  return { ...report, continuation: { ...next, commandArgs: next.commandArgs && rewrite(next.commandArgs), options } };
}

/** The same report with commands that work from any folder. */
export function withProjectRoot(report: Report, root: string): Report {
  return withCommands(report, (args) =>
    args.includes('--project-root') ? args : [...args, '--project-root', root.replaceAll(path.sep, '/')],
  );
}
