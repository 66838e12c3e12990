import { approvalOf, askedAt, noteAsked, unheard } from '../changes/approval.ts';
import type { Context } from '../changes/context.ts';
import { ask, type Report } from '../changes/report.ts';
import { type Message, message } from '../engine/finding.ts';
import type { Approval } from '../engine/state.ts';
import type { Bundle } from './bundle.ts';
import { isExecutable } from './file-kinds.ts';

export interface Question extends Pick<Approval, 'question' | 'subject'> {
  /** What the user is shown. */
  shown: Message[];
  /** The command that is asking, to which the answer is added. */
  command: string[];
}

/** The user's approval, or the question to put. An answer counts only for a subject that has been shown before it. */
export function consentTo(
  context: Context,
  { shown, command, ...about }: Question,
  choose: string | undefined,
): Approval | Omit<Report, 'summary'> {
  const wasShown = askedAt(context.project.root, about) !== undefined;
  const approval = choose && wasShown ? approvalOf(context, about, choose) : null;
  if (approval) return approval;
  noteAsked(context, about);
  return {
    ...(choose && !wasShown ? { refused: 'gate', findings: [message('bundle-not-shown')] } : unheard(choose)),
    continuation: ask(about.question, shown, ['confirm'], command),
  };
}

export function executablesOf({ files }: Bundle): string[] {
  return [...files].flatMap(([file, bytes]) => (isExecutable(file, bytes) ? file : [])).sort();
}

/** A line for each hook and each file that can run. It is never abridged, since consent covers what was shown. */
export function executableLines(bundle: Bundle): Message[] {
  const { hooks, files: hashes } = bundle.index;
  return executablesOf(bundle).flatMap((file) => [
    message('bundle-executable', { file, bytes: bundle.files.get(file)?.length ?? 0, hash: hashes[file] ?? '' }),
    ...hooks
      .filter((hook) => hook.file === file)
      .map(({ event, matcher = '*', runtime }) => message('bundle-hook', { file, event, matcher, runtime })),
  ]);
}
