import { hasWildcard, matcher, unquote } from './pattern.ts';
import type { Shell } from './shell.ts';

/** The paths that a pattern matches, spelled as the pattern spells them. */
export function glob(pattern: string, shell: Shell, settings = shell.settings): string[] {
  const visible = (name: string): boolean => !name.startsWith('.') || settings.includes('dotglob');
  const namesIn = (prefix: string): string[] => {
    const folder = shell.resolve(prefix || '.');
    return folder ? shell.disk.list(folder) : [];
  };
  const foldersFrom = (prefix: string): string[] => [
    prefix,
    ...namesIn(prefix)
      .filter(
        (name) => visible(name) && shell.entry(prefix + name, false)?.kind === 'folder' && shell.disk.enters(name),
      )
      .flatMap((name) => foldersFrom(`${prefix}${name}/`)),
  ];

  const segments = pattern.split('/');
  if (segments.at(-1) === '**' && settings.includes('globstar')) segments.push('*');
  let found = [''];
  for (const [index, segment] of segments.entries()) {
    const slash = index < segments.length - 1 ? '/' : '';
    if (segment === '**' && settings.includes('globstar')) found = [...new Set(found.flatMap(foldersFrom))];
    else if (!hasWildcard(segment)) found = found.map((prefix) => prefix + unquote(segment) + slash);
    else {
      const matches = matcher(segment, settings.includes('nocaseglob'));
      found = found.flatMap((prefix) =>
        namesIn(prefix)
          .filter((name) => (visible(name) || segment.startsWith('.')) && matches(name))
          .map((name) => prefix + name + slash),
      );
    }
  }
  return found.filter((word) => (word.endsWith('/') ? shell.isFolder(word) : shell.entry(word, false)));
}
