// What `import … from 'comet-harness'` gives. A refusal is a result, and rejects no promise.
import type { ArchiveResult, CreateResult, Result, StatusResult } from '../cli/result.ts';
import type {
  ArchiveOptions,
  CreateOptions,
  NextOptions,
  ReopenOptions,
  SetAsideOptions,
  StatusOptions,
  VerdictOptions,
} from './options.ts';
import { runCommand } from './run-command.ts';

export type * from '../cli/result.ts';
export type * from './options.ts';
export type { Protocol } from './protocol.ts';

/** Creates and selects a change, and gives its first step. */
export function create(name: string, options?: CreateOptions): Promise<CreateResult> {
  return runCommand('new', name, options);
}

/** Takes a change as far as the facts allow, and gives its next step. Without a name, the selected one. */
export function next(name?: string, options?: NextOptions): Promise<Result> {
  return runCommand('next', name, options);
}

/** One change's current step, or without a name, every change. It alters nothing. */
export function status(name?: string, options?: StatusOptions): Promise<StatusResult> {
  return runCommand('status', name, options);
}

/** Submits a verdict that Comet could not capture. The user must accept a pass that arrives this way. */
export function verdict(name: string | undefined, options: VerdictOptions): Promise<Result> {
  return runCommand('verdict', name, options);
}

/** Archives a change that has passed. */
export function archive(name: string, options?: ArchiveOptions): Promise<ArchiveResult> {
  return runCommand('archive', name, options);
}

/** Lifts the guard until the next `next`. That is the user's decision. */
export function pause(name?: string, options?: SetAsideOptions): Promise<Result> {
  return runCommand('pause', name, options);
}

/** Retires a change, keeping its documents and code. That is the user's decision. */
export function cancel(name: string, options?: SetAsideOptions): Promise<Result> {
  return runCommand('cancel', name, options);
}

/** Brings back an archived change to amend it. */
export function reopen(name: string, options?: ReopenOptions): Promise<Result> {
  return runCommand('reopen', name, options);
}
