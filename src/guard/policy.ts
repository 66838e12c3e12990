import { readRuntime, signature } from '../store/files.ts';
import { CONFIG, POLICY } from '../store/paths.ts';

export const POLICY_FORMAT = 1;

export interface Rule {
  /** A regular expression over the path from the project root, and the lower-case ways that a match can start. */
  pattern: [source: string, flags: string, starts?: string[]];
  effect: 'allow' | 'deny' | 'reopen';
  /** A refusal, in the project's language, with `{path}` still to fill in. */
  reason?: string;
  /** The rule is about source, so it does not cover what git ignores. */
  sourceOnly?: boolean;
}

/** All that the hook knows of a project. The first rule that matches decides; with none, the write is free. */
export interface Policy {
  format: number;
  /** The files that the policy was made from, with their signatures then. */
  sources: Record<string, string>;
  change: { name: string; phase: string } | null;
  rules: Rule[];
  /** What an agent with no memory is told. */
  resume: string | null;
  /** Set while a Verifier subagent's answer is awaited. */
  dispatch: { packet: string; prompt: string; answers: string; refusal: string } | null;
}

/** The stored policy, unless a file that it was made from has changed. */
export function freshPolicy(root: string): Policy | null {
  const policy = readRuntime<Policy>(root, POLICY);
  if (policy?.format !== POLICY_FORMAT || !policy.sources[CONFIG]) return null;
  return Object.entries(policy.sources).every(([file, was]) => signature(root, file) === was) ? policy : null;
}
