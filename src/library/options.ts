// Each option is the command's flag of the same name.

export interface ProjectOptions {
  /** The project, or any folder in it. Default: the working directory. */
  projectRoot?: string;
}

export interface GuardedOptions extends ProjectOptions {
  /** Refuse, with exit code 73, unless the change's `stateVersion` is this. */
  expectedStateVersion?: number;
}

export interface ChoosingOptions extends GuardedOptions {
  /** The id of the option that the user chose. */
  choose?: string;
}

export interface CreateOptions extends ProjectOptions {
  /** A workflow, a preset or a protocol. Default: the config's `default_workflow`. */
  workflow?: string;
  language?: 'en' | 'zh-CN';
  /** The spec that the change is about. */
  capability?: string;
  /** What the change is for, from which Comet finds that spec. */
  task?: string;
  /** A git ref. What the branch has committed since is in the change's scope. */
  since?: string;
  isolation?: 'current' | 'branch' | 'worktree';
  changeBranch?: string;
  targetBranch?: string;
  worktreePath?: string;
}

export interface NextOptions extends ChoosingOptions {
  /** What was built. This hands off the work. */
  summary?: string;
  /** A fuller handoff. */
  input?: Handoff;
  /** The user's judgement of manual items, as in `A2=pass; A3=fail: the button is cut off`. */
  results?: string;
  note?: string;
}

export interface Handoff {
  summary: string;
  acceptance_review?: { id: string; note: string }[];
  known_limits?: string[];
}

export interface StatusOptions extends ProjectOptions {
  details?: boolean;
  includeHistory?: boolean;
}

export interface VerdictOptions extends GuardedOptions {
  input: Verdict;
}

/** A result for every item, or a request for more checks. `packet` is the id of the packet that was judged. */
export type Verdict =
  | {
      packet?: string;
      summary?: string;
      risks?: string[];
      acceptance: { id: string; result: 'passed' | 'failed' | 'blocked'; reason: string }[];
    }
  | { packet?: string; request_checks: { id: string; run: string }[] };

export interface ArchiveOptions extends ChoosingOptions {
  dryRun?: boolean;
  /** From a dry run. Refuse unless all is as that saw it. */
  preflightHash?: string;
  finish?: 'merge' | 'push' | 'pull-request' | 'keep';
  commitMessage?: string;
  mergeMessage?: string;
}

export interface SetAsideOptions extends GuardedOptions {
  choose?: 'confirm';
}

export interface ReopenOptions extends GuardedOptions {
  since?: CreateOptions['since'];
}
