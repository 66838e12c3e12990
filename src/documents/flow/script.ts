const STATEFUL = /^(?:(?:cd|pushd|popd|export|source|\.|set|unset|conda activate|nvm use)(?:\s|$)|\w+=\S*$)/;

/**
 * A script's lines as commands that each stand alone, with the `cd` and `export` before them. Joined with `&&`, a
 * comment or a `;` on one line would hide the failure of another.
 */
export function commandsIn(script: string): string[] {
  const before: string[] = [];
  return script
    .replace(/\\\r?\n\s*/g, '')
    .split(/\r?\n/)
    .map((line) =>
      line
        .trim()
        .replace(/^\$ /, '')
        .replace(/^([^'"#]*?)(?:^|\s)#.*/, '$1')
        .trim(),
    )
    .filter((line) => line && !line.startsWith('```'))
    .flatMap((line) => {
      const steps = line.split('&&').map((step) => step.trim());
      const stateful = steps.filter((step) => STATEFUL.test(step) && !/[;|]/.test(step));
      const command = [...before, before.length && /[;|]/.test(line) ? `(${line})` : line].join(' && ');
      before.push(...stateful);
      return stateful.length === steps.length ? [] : command;
    });
}

/** Whether this tells a person what to do, rather than a shell. */
export function isProse(text: string): boolean {
  return /^(?:[^\s/\\]*[^\0-\x7f]|[A-Z][a-z]*[ ,:]|manual(?:ly)?\b|\[manual\]|\d+\. )/.test(text);
}
