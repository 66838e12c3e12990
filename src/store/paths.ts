// Where Comet keeps its own files. Paths are relative to the project root, with forward slashes.

export const CONFIG = '.comet/config.yaml';
export const SELECTION = '.comet/current-change.json';
export const OWNED = '.comet/installed.json';
export const WORKTREES = '.worktrees';
export const RUNTIME = '.comet/runtime';
export const JOURNAL = `${RUNTIME}/journal.json`;
export const EVENTS = `${RUNTIME}/events.jsonl`;
export const POLICY = `${RUNTIME}/policy.json`;
export const SESSIONS = `${RUNTIME}/sessions`;
export const SNAPSHOTS = `${RUNTIME}/snapshots`;
export const DURATIONS = `${RUNTIME}/durations.json`;
export const CHECKS_WRITE_CODE = `${RUNTIME}/checks-write-code.json`;
export const KEPT = `${RUNTIME}/kept`;
export const BASELINES = `${RUNTIME}/baselines`;

/** Whether a path is the folder, or lies in it. */
export const isUnder = (file: string, folder: string): boolean => `${file}/`.startsWith(`${folder}/`);

/** A name that is safe on every file system, and differs for different texts. */
export const fileName = (text: string): string =>
  text.replace(/[^\p{L}\p{N}.-]/gu, (sign) => `_${sign.charCodeAt(0).toString(16)}`);
