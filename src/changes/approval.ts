import { type Message, message } from '../engine/finding.ts';
import type { Approval } from '../engine/state.ts';
import { consentOf } from '../hosts/caller.ts';
import { readRuntime, writeRuntime } from '../store/files.ts';
import { RUNTIME } from '../store/paths.ts';
import type { Context } from './context.ts';
import { ask, type Continuation, type Remarks } from './report.ts';

const ASKED = `${RUNTIME}/asked.json`;

type Subject = Pick<Approval, 'question' | 'subject'>;
type Asked = Record<string, { subject: string; at: string }>;

// For questions that a change's state cannot hold: those about the state file itself, and about opting out.

export function askedAt(root: string, { question, subject }: Subject): string | undefined {
  const asked = readRuntime<Asked>(root, ASKED)?.[question];
  return asked?.subject === subject ? asked.at : undefined;
}

export function noteAsked({ project: { root } }: Context, about: Subject): void {
  if (askedAt(root, about)) return;
  const asked = { subject: about.subject, at: new Date().toISOString() };
  writeRuntime(root, ASKED, { ...readRuntime<Asked>(root, ASKED), [about.question]: asked });
}

/** An answer has been acted on, so the turn that brought it vouches for no second one. */
export function forgetAsked({ project: { root } }: Context, { question }: Subject): void {
  const { [question]: answered, ...open } = readRuntime<Asked>(root, ASKED) ?? {};
  if (answered) writeRuntime(root, ASKED, open);
}

/** The user's approval, or null, with the question noted as put, when the user has yet to be heard. */
export function approvalOf(context: Context, about: Subject, choice: string): Approval | null {
  const provenance = consentOf(context.project.root, context.caller, askedAt(context.project.root, about));
  if (provenance) return { ...about, choice, provenance, at: new Date().toISOString() };
  noteAsked(context, about);
  return null;
}

/** Without an approval, a command that only asks is waiting, and one that brings an answer is refused. */
export function unheard(choose: string | undefined): Remarks {
  return choose ? { refused: 'gate', findings: [message('approval-needs-turn')] } : {};
}

/** What puts a question before the user. */
export interface Asking extends Remarks {
  continuation: Continuation;
}

/** The user's yes to a question that has no other answer, or else the asking of it. `command` is what brings the answer. */
export function confirmationOf(
  context: Context,
  about: Subject,
  { choose, command, details = [] }: { choose: string | undefined; command: string[]; details?: Message[] },
): Approval | Asking {
  return (
    approvalOf(context, about, 'confirm') ?? {
      ...unheard(choose),
      continuation: ask(about.question, details, ['confirm'], command),
    }
  );
}
