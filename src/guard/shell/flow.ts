import type { Shell } from './shell.ts';

type Step = (shell: Shell) => void;

/** Runs one branch or the other by the last status, and both if it is unknown. */
export function branch(shell: Shell, then: Step, otherwise: Step): void {
  if (shell.status === undefined) {
    const other = shell.fork();
    shell.maybe(then);
    shell.maybe((fork) => otherwise(Object.assign(fork, { cwd: other.cwd, variables: other.variables })));
  } else (shell.status ? then : otherwise)(shell);
}

/** Runs the right side of `&&` or `||`. */
export function chain(shell: Shell, operator: '&&' | '||', step: Step): void {
  if (shell.status !== undefined) {
    if (shell.status === (operator === '&&')) step(shell);
  } else if (operator === '||') {
    shell.status = shell.maybe(step) || undefined;
  } else {
    // A chain is written to succeed, so its `cd` and its variables hold. An `exit` in it must not hide what follows.
    step(shell);
    shell.jump = undefined;
    if (shell.status) shell.status = undefined;
  }
}

/** Runs a loop once for each value, which it finds in the named variable. */
export function loopOver(name: string, values: string[], shell: Shell, body: Step): void {
  let at = 0;
  loop(shell, () => at < values.length && Boolean(shell.variables.set(name, values.slice(at, ++at))), body);
}

/** Runs a loop. `advance` prepares a turn and says whether there is one; when it cannot tell, that turn is the last. */
export function loop(shell: Shell, advance: () => boolean | undefined, body: Step): void {
  for (let turn = 0; !shell.jump; turn++) {
    const goesOn = advance();
    if (goesOn === false || shell.givesUp(turn)) break;
    if (goesOn === undefined) shell.maybe(body);
    else body(shell);
    const { jump } = shell as Shell;
    if (jump === 'break' || jump === 'continue') shell.jump = undefined;

    if (jump === 'break' || goesOn === undefined) break;
  }
  if (!shell.jump) shell.status = undefined;
}
