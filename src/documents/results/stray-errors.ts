import { failure, type ReportedTest } from './test-run.ts';

const STRAY = /^\s*(?:#|ℹ|<!--) (?:Error|Warning): (.*?)(?: at \S+)? generated asynchronous activity.*? error (".*")/;

/** Node's runner fails a run for an error thrown after its test has ended, but reports it only in a comment. */
export function strayErrors(lines: readonly string[]): ReportedTest[] {
  return lines.flatMap((line) => {
    const [, source, error = ''] = line.match(STRAY) ?? [];
    return source ? failure(['Unhandled error', source, error], [error]) : [];
  });
}
