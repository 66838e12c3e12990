import type { Task } from '../delegation/graph.ts';
import type { Remark } from '../documents/flow/remarks.ts';
import type { SpecBase } from '../documents/spec-base.ts';
import type { Structure } from '../documents/structure.ts';
import type { ConsentFact } from '../engine/decide.ts';
import type { Finding, Message, Refusal } from '../engine/finding.ts';
import type { Shared } from '../engine/shared.ts';
import type { Assurance, ChangeState, Item, Versions } from '../engine/state.ts';
import type { Gate as EngineGate, Outcome as EngineOutcome, FileText } from '../engine/workflow.ts';
import type { Answer } from '../evidence/answer.ts';
import type { Implementation } from '../evidence/implementation.ts';
import type { Check, Config } from '../store/config.ts';
import type { FileChange } from '../store/git.ts';

/** Canonical text that the change was written against, and would overwrite. */
export interface Anchor {
  /** Its key in the state's `spec_bases`. */
  key: string;
  /** Its hash now, or null when it does not exist. */
  hash: string | null;
  /** The whole spec, for a part of one. A part is first recorded while the whole is as the change found it. */
  within?: { key: string; hash: string };
  moved: Finding;
}

/** A file outside the change's folder that archiving writes. With no `after`, it moves into the archive. */
export interface Revision {
  path: string;
  before: string | null;
  after: string | null;
  /** Said when the result is a merge with another change's edits. */
  note?: Message;
}

/** A spec that a change replaces or removes whole, and how it stands to the canonical one. */
export interface Target {
  capability: string;
  base: SpecBase | null;
  conflicts: Finding[];
  revision: Revision;
  /** When the canonical spec has moved: the new base, the sections that others changed, and the target with their edits. */
  rebase?: { base: SpecBase | null; theirKeys: string[]; writes: FileText[] };
}

interface Confirmation {
  /** It can go without a question, when nothing else calls for one. */
  optional: boolean;
  /** What the user is told of the specs and of how the work will be done. */
  details: Message[];
  /** Each answer that confirms, with the fields that it sets. */
  ways: { confirm: ChangeState['fields'] } & Record<string, ChangeState['fields']>;
}

/** What a change's documents ask for, and how it will be checked. */
export type Requirements = Shared<{
  /** Over the parsed documents and the check plan: reformatting is free and rewording is not. */
  hash: string;
  /** The same, a document at a time, to say what changed. */
  parts: Record<string, string>;
  /** The documents' text without formatting or comments. */
  wording: string;
  findings: Finding[];
  acceptance: Item[];
  checks: Check[];
  /** Those of the checks that Comet must see fail before they pass. */
  mustFailFirst?: Check[];
  /** The ids of this phase's checks that no later phase asks for. */
  once?: string[];
  /** Each spec's path is relative to the change's folder. A spec that the change removes has no file there. */
  specs: { capability: string; source: string }[];
  anchors: Anchor[];
  confirmation: Confirmation;
  documents: { path: string; text: string }[];
  /** Files that Comet works out from the documents, where they are out of date. */
  derived?: FileText[];
  /** Text that should name the files that the work touches, in a workflow that plans them. */
  plan?: string;
  structure?: Structure;
  tasks?: string[];
  /** The tasks that workers do, in a change that is delegated. */
  delegated?: Task[];
}>;

export interface Tree extends Implementation {
  /** The files that are not as they were when the phase began. */
  edited: FileChange[];
  /** Those that differed from the base then and no longer do. */
  reverted: string[];
  /** The files that stay closed in every phase, where they differ from the base. */
  guarded: Versions;
  /** Those of them that changed since the user last saw them. */
  tampered: string[];
  /** What a check's receipt must name to hold for these files. */
  inputsOf(check: Check): string;
  hasExecutableBit(): boolean;
}

/** The documents that come before the work, in a workflow with a node for each. */
export interface Trail {
  title: string;
  findings: Shared<Record<'open' | 'design' | 'plan' | 'test', Finding[]>>;
  /** The documents that each node has yet to be given. */
  scaffolds(): Record<'design' | 'plan' | 'review', FileText[]>;
  /** The plan is still as it was given. */
  isPlanBlank(): boolean;
  /** The plan with these tasks marked done. */
  ticked(tasks: string[]): FileText[];
}

/** The documents that come after it. */
export interface Closing {
  summaries: Finding[];
  review: Finding[];
  remarks: Remark[];
  lessons: string[];
  /** What a person has written down as failed. */
  failures: { id: string; text: string }[];
}

/** Facts that a workflow reads for its own gates. */
export interface OwnFacts {
  trail: Trail;
  closing: Closing;
  targets: Target[];
  tasks: {
    path: string;
    open: { text: string; line: number }[];
    planPath: string;
    hasPlan: boolean;
    planFindings: Finding[];
  };
  /** The design document, and whether the handoff package that it was written from is still true. */
  design: {
    path: string;
    text: string;
    isCurrent: boolean;
    fresh: { writes: FileText[]; fields: ChangeState['fields'] };
  };
  /** What archiving would make of the canonical specs, and which capabilities it would create. */
  merge: Shared<{
    findings: Finding[];
    specs: { path: string; before: string | null; after: string | null }[];
    created: string[];
  }>;
  /** The hashes of a protocol's artifacts in the change's folder, and what each node's artifacts lack. */
  artifactVersions: Record<string, string>;
  artifactFaults: { node: string; findings: Finding[] }[];
}

/** The facts that gates may ask for. Each is gathered only when a gate needs it. */
export interface Facts extends ConsentFact, OwnFacts {
  config: Config;
  requirements: Requirements;
  tree: Tree;
  /** Why the scope may not hold all that the change altered. */
  scopeGaps: Message[];
  /** What decides how strict the gates are: each setting's hash, and how to show it. */
  settings: Record<string, { hash: string; shown: string }>;
  /** The other unpaused changes of this worktree that are past confirmation. */
  building: string[];
  /** The branch that is checked out, if any. */
  branch: string | null;
  /** Text as it may be stored or shown: no credentials and no machine paths. */
  redact(text: string): string;
  logOf(check: string, onlyTests?: string[]): { path: string; excerpt: string };
  /** The Verifier's answer to the packet at hand; `awaited` while a subagent has it. */
  answer: { assurance: Assurance; content: Answer | Refusal } | 'awaited' | null;
  /** What stood in the way, once this command has been through the tasks. */
  tended: Refusal | { findings: never[] } | null;
  /** How often in a row checks or a Verifier were started and never finished. */
  interruptions: number;
}

/** What a gate can ask `changes` to do. */
export type Effect =
  | { kind: 'run-checks' | 'run-red' | 'compare'; checks: Check[] }
  | { kind: 'isolate'; mode: 'branch' | 'worktree' }
  | { kind: 'run-verifier'; packet: string }
  | { kind: 'delegate'; verdict: string | undefined; isUnreviewed: boolean }
  | { kind: 'archive' };

export type Gate = EngineGate<Facts, Effect>;
export type Outcome = EngineOutcome<Effect>;

/** Lets a gate see only the facts that it declares. */
export function defineGate<Needs extends keyof Facts = never>(gate: EngineGate<Facts, Effect, Needs>): Gate {
  return gate;
}

/** The outcome of a gate that holds unless something is found. */
export function refusing(findings: readonly Finding[]): Outcome | undefined {
  return findings.length ? { kind: 'stop', refused: 'gate', findings: [...findings] } : undefined;
}
