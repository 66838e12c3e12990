import { readRuntime, signature } from '../store/files.ts';
import { CONFIG, POLICY } from '../store/paths.ts';

export const POLICY_FORMAT = 3;

export interface Rule {
  /** A regular expression over the path from the project root, and the lower-case ways that a match can start; or any neutral document. */
  pattern: [source: string, flags: string, starts?: string[]] | 'neutral';
  effect: 'allow' | 'deny' | 'reopen';
  /** A refusal, in the project's language, with `{path}` still to fill in. */
  reason?: string;
  /** The rule is about source, so it does not cover what git ignores. */
  sourceOnly?: boolean;
}

/** What the hook needs while a change governs the worktree and is not paused. */
interface Watch {
  name: string;
  /** A file that tells `status` that the hook runs. */
  seen: string;
  /** While source is open, only these files are worth an audit, and only when their signatures have changed. */
  auditIfChanged: Record<string, string> | null;
  refusals: Record<'verifier' | 'hookCall' | 'tooComplex', string>;
  /** What an agent with no memory is told. */
  resume: string | null;
  /** Set while a Verifier subagent's answer is awaited. */
  dispatch: { packet: string; prompts: string[]; answers: string; refusal: string; instructions: string } | null;
}

/** All that the hook knows of a project. The first rule that matches decides; with none, the write is free. */
export interface Policy {
  format: number;
  /** The files that the policy was made from, with their signatures then. */
  sources: Record<string, string>;
  rules: Rule[];
  change: Watch | null;
  /** In a task's worktree: who may not write there at all, and what they are told. */
  worker?: { coordinator: string[]; refusals: Record<'coordinator' | 'otherWorker' | 'verifier', string> };
}

export function isUnchanged(root: string, signatures: Record<string, string>): boolean {
  return Object.entries(signatures).every(([file, was]) => signature(root, file) === was);
}

export function storedPolicy(root: string): Policy | null {
  const policy = readRuntime<Policy>(root, POLICY);
  return policy?.format === POLICY_FORMAT ? policy : null;
}

/** The stored policy, unless a file that it was made from has changed. */
export function freshPolicy(root: string): Policy | null {
  const policy = storedPolicy(root);
  return policy?.sources[CONFIG] && isUnchanged(root, policy.sources) ? policy : null;
}
