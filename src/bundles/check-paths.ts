import type { Finding } from '../engine/finding.ts';

const MOST_CHARACTERS = 240;
/** What some file system reads as another place: dots, drives, streams, devices, short names and git's own folder. */
const UNSAFE_NAME = /^$|[. ]$|[\\:*?"<>|\p{C}]|~\d|^\.git$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu;

export function isSafePath(file: string): boolean {
  return file.length <= MOST_CHARACTERS && !file.split('/').some((name) => UNSAFE_NAME.test(name));
}

/** Paths that could leave their folder, or land on one another, on any system. */
export function checkPaths(files: readonly string[]): Finding[] {
  const taken = new Map<string, string>();
  return files.flatMap((file): Finding[] => {
    if (!isSafePath(file)) return [{ id: 'bundle-path-unsafe', path: file.slice(0, MOST_CHARACTERS) }];
    const names = file.split('/');
    for (let depth = 1; depth <= names.length; depth++) {
      const place = names.slice(0, depth).join('/');
      const spelling = depth < names.length ? `${place}/` : place;
      const key = place.normalize('NFKC').toUpperCase().toLowerCase();
      const other = taken.get(key);
      if (other !== undefined && (other !== spelling || spelling === file))
        return [{ id: 'bundle-path-clash', params: { other }, path: file }];
      taken.set(key, spelling);
    }
    return [];
  });
}
