// Where Comet keeps its own files. Paths are relative to the project root, with forward slashes.

export const CONFIG = '.comet/config.yaml';
export const SELECTION = '.comet/current-change.json';
export const OWNED = '.comet/installed.json';
/** Apart from Comet's own record, so that `update` and `uninstall` take a bundle's files for the user's. */
export const INSTALLED_BUNDLES = '.comet/installed-bundles.json';
export const WORKTREES = '.worktrees';
export const RUNTIME = '.comet/runtime';
/** What is true of an installation on this machine only. */
export const OWNED_LOCALLY = `${RUNTIME}/installed.json`;
export const JOURNAL = `${RUNTIME}/journal.json`;
export const EVENTS = `${RUNTIME}/events.jsonl`;
export const POLICY = `${RUNTIME}/policy.json`;
export const SESSIONS = `${RUNTIME}/sessions`;
export const SNAPSHOTS = `${RUNTIME}/snapshots`;
export const DURATIONS = `${RUNTIME}/durations.json`;
export const FOLDERS_CHECKS_WRITE = `${RUNTIME}/folders-checks-write.json`;
export const CHECKING_OUT = `${RUNTIME}/checking-out.json`;
export const KEPT = `${RUNTIME}/kept`;
export const BASELINES = `${RUNTIME}/baselines`;

/** Whether a path is the folder, or lies in it. */
export const isUnder = (file: string, folder: string): boolean => `${file}/`.startsWith(`${folder}/`);

/** Each folder that holds the path, outermost first, and then the path. Sets of these stand in for many calls of `isUnder`. */
export function lineageOf(file: string): string[] {
  const paths: string[] = [];
  for (let end = file.indexOf('/'); end >= 0; end = file.indexOf('/', end + 1)) paths.push(file.slice(0, end));
  return [...paths, file];
}

/** A name that is safe on every file system, and differs for different texts. */
export const fileName = (text: string): string =>
  text.replace(/[^\p{L}\p{N}.-]/gu, (sign) => `_${sign.charCodeAt(0).toString(16)}`);
