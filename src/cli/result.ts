// What `--json` prints. The library publishes these types as they are, so this file imports nothing.

/** One command's answer. Keys that do not apply are absent. */
export interface Result {
  command: string;
  /** 0 done or waiting; 64 usage; 65 a gate, check or verdict refused; 70 internal; 73 conflict. */
  exitCode: number;
  summary: string;
  change?: Change;
  /** Paths from the project's root, such as `changeDir` and `statePath`. */
  artifacts?: Record<string, string>;
  acceptance?: AcceptanceItem[];
  findings?: Finding[];
  continuation?: Continuation;
  /** The first finding, when `exitCode` is not 0. */
  error?: { code: string; message: string };
}

export interface Change {
  name: string;
  workflow: string;
  phase: string;
  status: 'active' | 'await-user' | 'blocked' | 'done';
  stateVersion: number;
  paused?: true;
}

export interface AcceptanceItem {
  id: string;
  source: string;
  text: string;
  result: 'pending' | 'passed' | 'failed' | 'blocked' | 'unverified' | 'waived';
  reason?: string;
}

export interface Finding {
  code: string;
  message: string;
  path?: string;
  line?: number;
}

/** What comes next: a command to run, or a question for the user with a command for each answer. */
export interface Continuation {
  disposition: 'continue' | 'running' | 'await-user' | 'blocked' | 'done';
  action: string;
  instructions: string;
  commandArgs: string[] | null;
  options?: { id: string; label: string; commandArgs: string[] }[];
}

export interface CreateResult extends Result {
  /** Where an isolated change is worked on. */
  workspace?: { isolation: string; branch: string; root: string };
}

/** The keys added here come with a status that names no change. */
export interface StatusResult extends Result {
  defaultEntry?: string;
  workflows?: Record<string, { changes: ListedChange[] }>;
  unmanagedOpenSpec?: { name: string; path: string }[];
}

export interface ListedChange {
  workflow: string;
  name: string;
  phase: string | null;
  status: Change['status'];
  archived: boolean;
  cancelled?: true;
  paused?: true;
  selected?: true;
  /** Why it cannot be read. */
  error?: string;
}

/** The keys added here come with a dry run. */
export interface ArchiveResult extends Result {
  ready?: boolean;
  preflightHash?: string;
  archiveDir?: string;
  specs?: string[];
}
