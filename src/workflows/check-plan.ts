import { digest } from '../engine/digest.ts';
import type { Check } from '../store/config.ts';

/** The config's checks, then each further command under the name of what asks for it, or else as `<prefix>-1` and so on. */
export function checkPlan(
  configured: readonly Check[],
  commands: readonly string[],
  prefix: string,
  nameOf?: (run: string) => string | undefined,
): Check[] {
  const extra = [...new Set(commands)].filter((run) => !configured.some((check) => check.run === run && !check.cwd));
  const taken = new Set(configured.map(({ id }) => id));
  let number = 0;
  const freeId = (): string => (taken.has(`${prefix}-${++number}`) ? freeId() : `${prefix}-${number}`);
  const idOf = (run: string): string => {
    const name = nameOf?.(run);
    const id = name && !taken.has(name) ? name : freeId();
    taken.add(id);
    return id;
  };
  return [...configured, ...extra.map((run) => ({ id: idOf(run), run }))];
}

/** The checks that a task can name by their command alone. */
export function checksByCommand(checks: readonly Check[]): Map<string, Check> {
  return new Map(checks.flatMap((check) => (check.cwd ? [] : [[check.run, check]])));
}

/** A longer time limit or another order asks for nothing different, so it needs no new confirmation. */
export function planHash(checks: readonly Check[]): string {
  return digest(
    checks.map(({ id, run, cwd, inputs, optional, retries, report, artifacts, prove, service }) => [
      [id, run, cwd ?? '.', inputs, optional ?? false],
      [retries ?? 0, report, artifacts, prove, service?.run, service?.ready],
    ]),
  );
}
