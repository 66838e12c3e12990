import { type Language, say } from '../../content/index.ts';
import type { Report } from '../changes/report.ts';
import { commandLine } from '../documents/command-line.ts';
import { printable } from '../documents/literal.ts';
import type { Finding, Message } from '../engine/finding.ts';
import type { Result } from './result.ts';

export interface Output extends Report {
  crashed?: true;
  /** A health check has found a fault. */
  unwell?: boolean;
}

const EXIT_CODES = { usage: 64, gate: 65, conflict: 73 };

export function exitCodeOf({ crashed, refused, unwell }: Output): number {
  return crashed ? 70 : refused ? EXIT_CODES[refused] : unwell ? 1 : 0;
}

export function located(language: Language, finding: Finding): string {
  const place = finding.path ? `${finding.path}${finding.line ? `:${finding.line}` : ''}: ` : '';
  return place + say(language, finding);
}

export function renderText(output: Output, language: Language): string {
  const { continuation: next, findings = [], details = [] } = output;
  const text = (each: Message): string => say(language, each);
  // Indenting what follows a line break keeps a log or a reason from posing as one of Comet's own lines.
  const indented = (line: string): string => line.trimEnd().replaceAll('\n', '\n    ');
  const lines = [
    text(output.summary),
    ...findings.map((finding) => indented(`- ${located(language, finding)}`)),
    ...details.map(text).map(indented),
    ...(next?.instructions ?? []).map((each) => (each.id.startsWith('guide-') ? text(each) : indented(text(each)))),
  ];
  const body = printable(lines.join('\n')).replace(/^(?=NEXT:|ASK USER:)/gm, (_start, at: number) =>
    at === 0 && output.tellsNext ? '' : '    ',
  );
  const closing = next?.question
    ? [
        `ASK USER: ${text(next.question)}`,
        ...(next.options ?? []).map(({ label, commandArgs }) => `  ${text(label)}: ${commandLine(commandArgs)}`),
      ]
    : next?.commandArgs
      ? [`NEXT: ${commandLine(next.commandArgs)}`]
      : [];
  return [body, ...closing.map(printable).map(indented)].join('\n');
}

export function renderJson(command: string, output: Output, language: Language): string {
  const { continuation: next, findings = [] } = output;
  const exitCode = exitCodeOf(output);
  const [first] = findings;
  return JSON.stringify({
    command,
    exitCode,
    summary: say(language, output.summary),
    change: output.change,
    artifacts: output.artifacts,
    acceptance: output.acceptance?.map(({ reason, ...item }) => ({ ...item, reason: reason ?? undefined })),
    findings:
      first &&
      findings.map((finding) => ({
        code: finding.id,
        message: say(language, finding),
        path: finding.path,
        line: finding.line,
      })),
    continuation: next && {
      disposition: next.disposition,
      action: next.action,
      instructions: [...next.instructions, ...(next.question ? [next.question] : [])]
        .map((each) => say(language, each))
        .join('\n'),
      commandArgs: next.commandArgs,
      options: next.options?.map((option) => ({ ...option, label: say(language, option.label) })),
    },
    ...output.data,
    error: exitCode && first ? { code: first.id, message: located(language, first) } : undefined,
  } satisfies Result);
}
