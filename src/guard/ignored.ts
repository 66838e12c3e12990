import ignore from 'ignore';
import { exists, readFile } from '../store/files.ts';

/** Whether the project's ignore files cover a path. Asking git would cost a process; the gate has the last word. */
export function isIgnored(root: string, file: string): boolean {
  const parts = file.split('/');
  const linesOf = (name: string): string[] => (exists(root, name) && readFile(root, name)?.split('\n')) || [];
  let ignored = false;
  for (let depth = 0; depth < parts.length; depth++) {
    const below = parts.slice(depth).join('/');
    const lines = [
      ...(depth ? [] : linesOf('.git/info/exclude')),
      ...linesOf([...parts.slice(0, depth), '.gitignore'].join('/')),
    ];
    const rules = below ? lines.filter((line) => mayMatch(line.trim(), below)) : [];
    if (!rules.length) continue;
    const verdict = ignore({ ignorecase: false, allowRelativePaths: true }).add(rules.join('\n')).test(below);
    ignored = verdict.ignored || (ignored && !verdict.unignored);
  }
  return ignored;
}

/** Compiling a project's hundred rules would take longer than the rest of the hook, and nearly all name something else. */
function mayMatch(rule: string, file: string): boolean {
  if (!rule || rule.startsWith('#')) return false;
  const plain = (rule.startsWith('!') ? rule.slice(1) : rule).split('[')[0] ?? '';
  if (plain.includes('\\') || plain.includes('?')) return true;
  return plain.split('/').every((part) => part.split('*').every((literal) => file.includes(literal)));
}
