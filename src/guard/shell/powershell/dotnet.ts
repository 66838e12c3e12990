import { copy, move } from '../programs/copy.ts';
import type { Shell } from '../shell.ts';
import { temporaryFolder } from '../spelling.ts';
import { UNKNOWN } from '../text.ts';
import { asPath } from './cmdlets.ts';

/** Acts out a static call such as `[IO.File]::WriteAllText(…)`, and gives its value. */
export function callStatic(target: string, values: string[], shell: Shell): string {
  const member = target
    .toLowerCase()
    .replace(/^\[(?:system\.)?/, '')
    .replace(']::', '.');
  const paths = values.slice(0, 3).map(asPath);
  const [first = UNKNOWN, second = UNKNOWN] = paths;
  if (/^io\.(?:file\.(?:write|append|create|openwrite)|streamwriter\.new)/.test(member)) shell.write(first);
  else if (/^io\.(?:file|directory)\.delete$/.test(member)) shell.remove(first);
  else if (/^io\.(?:file\.replace|(?:file|directory)\.move)$/.test(member)) move(first, second, shell);
  else if (member === 'io.file.copy') copy(first, second, shell);
  else if (member === 'io.directory.createdirectory') shell.makeFolder(first);
  else if (member === 'io.path.combine') return paths.join('/');
  else if (member === 'io.path.getfullpath') return first;
  else if (member === 'io.path.gettemppath') return `${temporaryFolder()}/`;
  else if (!/^(?:io\.path|text|math|string|regex|datetime|console|environment)\.|\.(?:read|exists|get)/.test(member))
    shell.undecided();
  return UNKNOWN;
}
