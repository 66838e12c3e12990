import type { ConsentFact } from '../engine/decide.ts';
import type { Finding, Refusal } from '../engine/finding.ts';
import type { Assurance, Item, Versions } from '../engine/state.ts';
import type { Gate as EngineGate, Outcome as EngineOutcome } from '../engine/workflow.ts';
import type { Answer } from '../evidence/answer.ts';
import type { Implementation } from '../evidence/implementation.ts';
import type { Check, Config } from '../store/config.ts';
import type { FileChange } from '../store/git.ts';

export interface TargetSpec {
  capability: string;
  /** Relative to the change's folder. */
  source: string;
  text: string;
  canonical: { path: string; text: string | null; hash: string | null };
}

/** What a change's documents ask for, and how it will be checked. */
export interface Requirements {
  /** Over the parsed documents and the check plan: reformatting is free and rewording is not. */
  hash: string;
  /** The same, a document at a time, to say what changed. */
  parts: Record<string, string>;
  /** The documents' text without formatting or comments. */
  wording: string;
  findings: Finding[];
  acceptance: Item[];
  checks: Check[];
  specs: TargetSpec[];
  /** Why there is no spec, when there is none. */
  exemption: string | null;
  documents: { path: string; text: string }[];
}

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
}

/** The facts that gates may ask for. Each is gathered only when a gate needs it. */
export interface Facts extends ConsentFact {
  config: Config;
  requirements: Requirements;
  tree: Tree;
  /** What decides how strict the gates are: each setting's hash, and how to show it. */
  settings: Record<string, { hash: string; shown: string }>;
  /** The other unpaused changes of this worktree that are past confirmation. */
  building: string[];
  /** The branch that is checked out, if any. */
  branch: string | null;
  /** Text as it may be stored or shown: no credentials and no machine paths. */
  redact(text: string): string;
  logOf(check: string): { path: string; excerpt: string };
  /** The Verifier's answer to the packet at hand; `awaited` while a subagent has it. */
  answer: { assurance: Assurance; content: Answer | Refusal } | 'awaited' | null;
  /** How often in a row checks or a Verifier were started and never finished. */
  interruptions: number;
}

/** What a gate can ask `changes` to do. */
export type Effect =
  { kind: 'run-checks'; checks: Check[] } | { kind: 'run-verifier'; packet: string } | { kind: 'archive' };

export type Gate = EngineGate<Facts, Effect>;
export type Outcome = EngineOutcome<Effect>;

/** Lets a gate see only the facts that it declares. */
export function defineGate<Needs extends keyof Facts = never>(gate: EngineGate<Facts, Effect, Needs>): Gate {
  return gate;
}
