const STATEFUL = /^(?:(?:cd|pushd|popd|export|source|\.|set|unset|conda activate|nvm use)(?:\s|$)|\w+=\S*$)/;

/** A loop, a condition, a here-document or a quotation that goes on to the next line. */
function spansLines(script: string): boolean {
  const lines = script.split('\n').filter((line) => !/^\s*(?:#|$)/.test(line));
  const isOpen = (line: string): boolean =>
    /(?:\b(?:do|then|in)|[{(|]|&&)\s*$|<<-?\s*['"]?\w+['"]?\s*$|['"]/.test(
      line.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"|\s#.*/g, 'x'),
    );
  return lines.length > 1 && lines.some(isOpen);
}

/**
 * A script's lines as commands that each stand alone, with the `cd` and `export` before them. Joined with `&&`, a
 * comment or a `;` on one line would hide the failure of another.
 */
export function commandsIn(script: string): string[] {
  const prompted = script.match(/(?<=^\s*\$ ).*/gm);
  const text = prompted ? prompted.join('\n') : script;
  if (spansLines(text)) return [`set -e\n${text.trim()}`];
  const before: string[] = [];
  return text
    .replace(/\\\r?\n\s*/g, '')
    .split(/\r?\n/)
    .map((line) =>
      line
        .trim()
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
  return /^(?:[^\s/\\]*[^\0-\x7f]|[A-Z][a-z]*(?:[,:]| (?!-|\S*[./]\w+(?:\s*$|\s+-)))|manual(?:ly)?\b|\[manual\]|\d+\. )/.test(
    text,
  );
}
