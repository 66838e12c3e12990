// Everything that the page shows, as plain JSON. This file imports nothing, so the browser's code can use it.
// Text is redacted and must be shown as text; only `DocumentView.html` is markup. Paths are relative to a worktree.

export type Language = 'en' | 'zh-CN';

/** Names a log or a screenshot. It holds no machine path, and only `Reader.resolve` makes a file of it. */
export type FileRef = string;

export interface Problem {
  text: string;
  path: string | null;
  line: number | null;
}

export type ItemResult = 'pending' | 'passed' | 'failed' | 'blocked' | 'unverified' | 'waived';
export type Counts = Record<ItemResult | 'total', number>;

/** `documents`: a Flow folder with no state. `unmanaged`: an OpenSpec change that Comet has no state for. */
export type Status =
  'await-user' | 'blocked' | 'broken' | 'active' | 'paused' | 'documents' | 'unmanaged' | 'archived' | 'cancelled';

export interface WorkflowView {
  /** `native`, `classic`, `flow`, or a protocol's own. */
  id: string;
  title: string;
  phases: string[];
}

export interface Card {
  /** Safe in a URL as it is. It goes on leading to the change once that is archived, under a dated id. */
  id: string;
  name: string;
  title: string;
  /** The id of one of the board's workflows. */
  workflow: string;
  /** Null where no state says. */
  phase: string | null;
  status: Status;
  /** One line: the open question, the step at hand, or why it is broken. */
  waitsFor: string;
  counts: Counts;
  /** Null in the worktree that the dashboard was started in. */
  worktree: { name: string; branch: string | null } | null;
  /** It governs its worktree. */
  selected: boolean;
  /** When its state was last written, in ISO 8601. */
  updatedAt: string | null;
  problem: Problem | null;
}

export interface BoardView {
  project: { name: string; branch: string | null; language: Language };
  workflows: WorkflowView[];
  /** All that are not retired. What awaits the user comes first. */
  changes: Card[];
  /** How many changes the archive holds, cancelled ones included. */
  archived: number;
  /** What is wrong with the project itself, such as a config that cannot be read. */
  problems: Problem[];
}

/** What a folder's name tells: no archived state is read to list it. */
export interface ArchiveEntry {
  id: string;
  name: string;
  workflow: string;
  /** YYYY-MM-DD. */
  date: string | null;
  status: 'archived' | 'cancelled';
}

export interface ArchiveQuery {
  /** Words that must all occur in the name, the workflow, the date or the status. */
  search?: string;
  offset?: number;
  /** 50 unless given. */
  limit?: number;
}

export interface ArchiveView {
  /** How many match. */
  total: number;
  offset: number;
  /** Newest first. */
  entries: ArchiveEntry[];
}

export interface NextStep {
  disposition: 'continue' | 'running' | 'await-user' | 'blocked' | 'done';
  action: string;
  summary: string;
  /** What the agent is told, or what the user is shown with the question. */
  details: string[];
  command: string | null;
  question: string | null;
  options: { id: string; label: string; command: string }[];
}

export type Assurance =
  'runtime-launched' | 'host-attested' | 'skill-coordinated' | 'checks-only' | 'user-confirmed-degraded';

export type Outcome = 'pass' | 'fail' | 'blocked' | 'check-fail' | 'execution-error';

export interface ItemView {
  id: string;
  text: string;
  /** `path` is that of one of the change's documents, where the item can be traced to one. */
  source: { label: string; path: string | null; line: number | null };
  result: ItemResult;
  reason: string | null;
  role: 'unjudged' | 'advisory' | 'manual' | null;
  /** Null while nobody has judged it. */
  by: 'verifier' | 'user' | null;
  /** What the Builder said of it. */
  note: string | null;
  /** The earlier rounds that left it unresolved, oldest first. */
  rounds: { round: number; outcome: Outcome; reason: string; at: string }[];
}

export interface CheckView {
  id: string;
  run: string;
  /** A receipt's status, or `pending` for a check that has yet to run. */
  status: string;
  /** Whether it lets the change go on. */
  holds: boolean;
  exitCode: number | null;
  durationMs: number | null;
  failing: string[];
  caveats: string[];
  /** Null where this machine has none. */
  log: FileRef | null;
  artifacts: { name: string; ref: FileRef; isImage: boolean }[];
}

export interface VerdictView {
  verdict: 'pass' | 'fail' | 'blocked';
  assurance: Assurance;
  /** What that assurance means, as a sentence. */
  vouched: string;
  accepted: boolean;
  summary: string;
  risks: string[];
  at: string;
}

export interface ApprovalView {
  question: string;
  choice: string;
  provenance: 'terminal' | 'user-turn' | 'unattended' | 'agent-reported';
  at: string;
}

export interface RoundView {
  /** From 1. */
  round: number;
  outcome: Outcome;
  summary: string;
  unresolved: { id: string; reason: string }[];
  at: string;
}

export interface TaskView {
  id: string;
  title: string;
  dependsOn: string[];
  status: 'open' | 'out' | 'returned' | 'reviewed' | 'integrated' | 'done-before';
  /** The length of the longest chain of tasks before it: its column in a picture. */
  depth: number;
  failures: number;
  note: string;
}

export interface RefusedWrite {
  at: string;
  path: string;
  phase: string | null;
  reason: string;
}

export interface TimelineEntry {
  at: string;
  kind: 'created' | 'approval' | 'handoff' | 'round' | 'question' | 'event';
  /** A question's id, a round's outcome or an event's name. */
  label: string;
  detail: string;
}

export interface DocumentView {
  path: string;
  /** The path within the change's folder. */
  name: string;
  /** Safe to insert. Blocks carry `data-line`, their first line in the file. Images become their descriptions. */
  html: string;
  truncated: boolean;
}

export interface ChangeView {
  card: Card;
  folder: string;
  phases: { id: string; state: 'done' | 'current' | 'ahead' }[];
  next: NextStep | null;
  problems: Problem[];
  items: ItemView[];
  checks: CheckView[];
  verdict: VerdictView | null;
  /** `flags` are what Comet noticed in the Builder's work. */
  handoff: { summary: string; limits: string[]; flags: string[]; at: string } | null;
  approvals: ApprovalView[];
  rounds: RoundView[];
  /** Empty unless the change is delegated. */
  tasks: TaskView[];
  /** Newest first. */
  refusedWrites: RefusedWrite[];
  /** Oldest first. */
  timeline: TimelineEntry[];
  documents: DocumentView[];
}

export interface FileDiff {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  added: number;
  removed: number;
  /** Unified hunks, from the first `@@` on. */
  patch: string;
  /** Why the patch is empty or partial. `lost`: git no longer has a version. */
  cut: 'binary' | 'large' | 'lost' | null;
}

export interface Freshness {
  /** `none`: no verdict yet. `sealed`: the change is retired. `unknown`: the tree could not be read. */
  state: 'fresh' | 'stale' | 'none' | 'sealed' | 'unknown';
  /** What has moved since the verdict. A stale verdict with neither was staled by upstream content. */
  files: string[];
  requirements: string[];
}

/** What needs a snapshot of the tree, and so comes after the change's first view. */
export interface EvidenceView {
  freshness: Freshness;
  scope: FileDiff[];
  /** What archiving does, or did, to each canonical spec. */
  specs: FileDiff[];
  problems: Problem[];
}

/** One project's views. `openReader(root)` in `read/reader.ts` makes one; keep it, for it remembers what it has read. */
export interface Reader {
  board(language?: Language): Promise<BoardView>;
  archive(query?: ArchiveQuery): Promise<ArchiveView>;
  /** `id` may also be a change's name. Null when there is no such change. */
  change(id: string, language?: Language): Promise<ChangeView | null>;
  evidence(id: string, language?: Language): Promise<EvidenceView | null>;
  /** The ids of the open changes whose verdict is stale. */
  stale(): Promise<string[]>;
  /** The real, absolute path of a log or screenshot, or null for anything else. */
  resolve(ref: FileRef): Promise<string | null>;
  /** The end of a log, redacted. Null for anything but a log. */
  log(ref: FileRef): Promise<string | null>;
  /** Absolute paths for a watcher: each worktree, and the folders in it that views are read from. Some may not exist.
   * Ignore `.comet/runtime/snapshots`: reading evidence makes git renew the dates of the objects there. */
  watched(): Promise<{ root: string; folders: string[] }[]>;
}
