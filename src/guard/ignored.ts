import ignore from 'ignore';
import { readFile } from '../store/files.ts';

/** Whether the project's ignore files cover a path. Asking git would cost a process; the gate has the last word. */
export function isIgnored(root: string, file: string): boolean {
  const parts = file.split('/');
  let ignored = false;
  for (let depth = 0; depth < parts.length; depth++) {
    const own = readFile(root, [...parts.slice(0, depth), '.gitignore'].join('/'));
    const rules = depth ? own : `${readFile(root, '.git/info/exclude')?.replace(/^#.*/gm, '') ?? ''}\n${own ?? ''}`;
    const below = parts.slice(depth).join('/');
    if (!rules?.trim() || !below) continue;
    const verdict = ignore({ ignorecase: false, allowRelativePaths: true }).add(rules).test(below);
    ignored = verdict.ignored || (ignored && !verdict.unignored);
  }
  return ignored;
}
