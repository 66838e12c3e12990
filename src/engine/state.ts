import * as v from 'valibot';
import type { Message } from './finding.ts';

// The record that every workflow keeps of a change. Field names are the state file's keys.

const text = v.string();
const texts = v.array(text);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const oid = v.pipe(text, v.regex(/^[0-9a-f]{40,64}$/, 'a git object id'));
/** Path to "<mode> <blob id>", or to null for a file that does not exist. */
const versions = v.record(text, v.nullable(text));
const result = v.picklist(['pending', 'passed', 'failed', 'blocked', 'unverified', 'waived']);
const storedMessage = v.custom<Message>((value) => v.is(v.object({ id: text }), value), 'a message');

const item = v.object({
  id: text,
  source: text,
  text,
  result,
  reason: v.nullable(text),
  /** `unjudged`: no Verifier is asked about it. `advisory`: its failing does not fail the change. `manual`: a person judges it. */
  role: v.optional(v.picklist(['unjudged', 'advisory', 'manual'])),
  /** Who gave the result, if not the Verifier. */
  by: v.optional(v.literal('user')),
});

const approval = v.object({
  question: text,
  choice: text,
  /** The hash of what was shown. */
  subject: text,
  provenance: v.picklist(['terminal', 'user-turn', 'unattended', 'agent-reported']),
  at: text,
});

const HOLDING = ['passed', 'already-failing', 'skipped', 'unaffected'] as const;

const receipt = v.object({
  id: text,
  run: text,
  status: v.picklist([...HOLDING, 'failed', 'timed-out', 'flooded', 'no-service', 'sandboxed', 'port-taken']),
  exit_code: v.nullable(v.number()),
  duration_ms: count,
  /** The hash of the command and of the files that it saw. */
  inputs: text,
  /** The tests that failed, where they are known. */
  failing: v.optional(texts),
  /** It both failed and passed on these files: in these tests, or with none named, as a whole. */
  flaky: v.optional(texts),
  /** How its failure compares with the base's. `fresh` are the tests that fail only now. */
  baseline: v.optional(
    v.object({
      result: v.picklist(['old', 'old-whole', 'new', 'unknown']),
      fresh: texts,
      differently: v.optional(texts),
      missing: v.optional(count),
      excerpts: v.optional(texts),
      /** Lines of the log that the base's lacks. */
      added: v.optional(text),
    }),
  ),
  /** How the change's new tests went without its source. */
  proof: v.optional(v.object({ result: v.picklist(['proved', 'vacuous', 'unknown']), tests: texts })),
  artifacts: v.optional(texts),
  omitted: v.optional(texts),
});

const round = v.object({
  goal_cycle: count,
  iteration: count,
  retry_epoch: count,
  outcome: v.picklist(['pass', 'fail', 'blocked', 'check-fail', 'execution-error']),
  fingerprint: text,
  requirements: text,
  unresolved: v.array(v.object({ id: text, reason: text })),
  summary: text,
  completed_at: text,
  /** The repair budget as it stood before this failure, and whether it was put back so. */
  budget: v.optional(
    v.object({ failed_iteration_count: count, no_progress_count: count, previous_unresolved_ids: texts }),
  ),
  refunded: v.optional(v.literal(true)),
});

const claims = v.object({
  summary: text,
  acceptance_review: v.array(v.object({ id: text, note: text })),
  known_limits: texts,
});

const handoff = v.object({
  ...claims.entries,
  fingerprint: text,
  scope: v.array(v.object({ path: text, mode: v.nullable(text), blob: v.nullable(text) })),
  /** The neutral documents that were edited too. The fingerprint does not cover them. */
  documents: v.optional(versions),
  /** False where the file system has none, so that the scope's modes say nothing about it. */
  executable_bit: v.optional(v.boolean()),
  /** Files of the scope that the checks, not the Builder, last wrote. */
  created_by_checks: texts,
  rewritten_by_checks: texts,
  flags: v.array(storedMessage),
  /** Rules that the user let this handoff off. */
  waived: v.array(storedMessage),
  requested_checks: v.array(v.object({ id: text, run: text, decision: v.picklist(['open', 'run', 'skip']) })),
  request_rounds: count,
  submitted_at: text,
});

const verification = v.object({
  verdict: v.picklist(['pass', 'fail', 'blocked']),
  assurance: v.picklist([
    'runtime-launched',
    'host-attested',
    'skill-coordinated',
    'checks-only',
    'user-confirmed-degraded',
  ]),
  accepted: v.boolean(),
  fingerprint: text,
  requirements: text,
  summary: text,
  risks: texts,
  completed_at: text,
});

const task = v.object({
  id: text,
  status: v.picklist(['open', 'out', 'returned', 'reviewed', 'integrated', 'done-before']),
  base: v.nullable(oid),
  commit: v.nullable(oid),
  /** How often it came back, and why it last did. */
  failures: count,
  note: text,
  review: v.nullable(v.picklist(['awaited', 'passed', 'not-needed', 'missing'])),
  /** Comet added it, for what failed on the integrated files. */
  repairs: v.optional(v.object({ text, items: texts, round: count })),
  /** Its worktree has been dealt with, and its work is among the change's own files. */
  closed: v.optional(v.literal(true)),
  landed: v.optional(v.literal(true)),
});

const delegation = v.object({
  /** The change's files as a commit, and that with the finished tasks merged in. Null while no work is out. */
  start: v.nullable(oid),
  head: v.nullable(oid),
  stage: v.picklist(['working', 'landing', 'landed']),
  /** The scope as Comet last left it. */
  expected: versions,
  /** The coordinator does the tasks itself, in turn. Null while the user is asked. */
  direct: v.nullable(v.boolean()),
  /** The coordinator may write source again. */
  released: v.boolean(),
  notes: v.array(storedMessage),
  tasks: v.array(task),
});

export const stateSchema = v.looseObject({
  name: text,
  language: v.picklist(['en', 'zh-CN']),
  phase: text,
  status: v.picklist(['active', 'await-user', 'blocked', 'done']),
  state_version: count,
  paused: v.boolean(),
  archived: v.boolean(),
  cancelled: v.boolean(),
  /** The archive folder that it was taken out of, and goes back to. */
  reopened_from: v.nullable(text),
  created_at: text,
  /** The workflow's own settings. */
  fields: v.record(text, v.nullable(v.union([text, v.number(), v.boolean()]))),
  workspace: v.object({
    isolation: v.picklist(['current', 'branch', 'worktree']),
    /** The branch that the change must be on, and the one that it was made from. */
    change_branch: v.optional(v.nullable(text), null),
    target_branch: v.optional(v.nullable(text), null),
    /** Where the change was when Comet last wrote it, for a clone to compare with. */
    last_seen: v.optional(v.nullable(v.object({ branch: v.nullable(text), folder: text })), null),
    /** The commit or tree that the scope is measured from. Null until the tree is first seen. */
    base: v.nullable(oid),
    /** Files whose starting version is not the base's: the change's own commits that a pull has since buried. */
    base_pins: versions,
    /** What differed from the base when the phase began. Null until the tree is seen in this phase. */
    phase_start: v.nullable(versions),
    /** How the canonical specs, the archive and Comet's set-up differed from the base when the user last saw them. */
    guarded: v.nullable(versions),
    /** Edits that the user keeps as their own. */
    left_out: versions,
    /** The neutral documents that were uncommitted when the change began, as hashes, since even their names are the user's. */
    users_documents: v.optional(texts),
    /** Files that the checks created and git does not ignore: each as they left it, or `*` for a cache in any state. */
    check_outputs: v.record(text, text),
  }),
  /** The hashes of the canonical specs, and of requirements in them, that the change was written against. */
  spec_bases: v.record(text, text),
  /** The hashes of the canonical specs that it replaced before it was reopened. */
  replaced_specs: texts,
  /** The capabilities whose canonical specs the change retires. */
  spec_removals: texts,
  spec_changes: v.array(
    v.object({
      capability: text,
      operation: v.picklist(['create', 'modify', 'remove']),
      source: text,
      base_hash: v.nullable(text),
      /** The hash of the canonical spec that archiving left. `base_hash` is then that of the one it replaced. */
      result_hash: v.optional(v.nullable(text)),
    }),
  ),
  confirmed: v.nullable(
    v.object({
      hash: text,
      parts: v.record(text, text),
      settings: v.record(text, text),
      /** Every task that there has been since. Tasks may be edited freely, so one that vanishes is pointed out. */
      tasks: texts,
      /** The confirmed items, kept while `acceptance` holds a proposal that differs. */
      acceptance: v.nullable(texts),
    }),
  ),
  question: v.nullable(
    v.object({ id: text, subject: text, details: v.array(storedMessage), options: texts, asked_at: text }),
  ),
  approvals: v.array(approval),
  loop: v.object({
    goal_cycle: count,
    iteration: count,
    attempt: count,
    retry_epoch: count,
    failed_iteration_count: count,
    no_progress_count: count,
    execution_failure_count: count,
    previous_unresolved_ids: texts,
    stop_reason: v.nullable(v.picklist(['failed', 'budget', 'stalled', 'no-verifier'])),
    /** The id of the packet that awaits a subagent's answer. */
    dispatched: v.nullable(text),
  }),
  acceptance: v.array(item),
  delegation: v.nullable(delegation),
  builder_handoff: v.nullable(handoff),
  /** A handoff that waits for the open question's answer. */
  held_handoff: v.nullable(claims),
  checks: v.array(receipt),
  /** The tests that the user accepts as failing already. Null until failures are compared with the base. */
  old_failures: v.nullable(v.array(v.object({ check: text, tests: texts }))),
  /** How often the base was ordered run anew. */
  recompared: v.optional(count),
  /** Time limits that the user has raised for this change. */
  limits: v.array(v.object({ id: text, seconds: v.number() })),
  /** The test commands that Comet has seen fail, the files on which it last tried, and the checks that then did not. */
  reds: v.object({ seen: texts, tried: v.nullable(text), waiting: v.optional(texts) }),
  verification: v.nullable(verification),
  /** The last verdict that no longer holds, for the next Verifier. */
  earlier: v.nullable(
    v.object({
      fingerprint: text,
      acceptance: v.array(item),
      /** A pass that only a failed final check set aside. */
      suspended: v.optional(verification),
    }),
  ),
  history: v.array(round),
});

export type ChangeState = v.InferOutput<typeof stateSchema>;
export type Item = v.InferOutput<typeof item>;
export type Approval = v.InferOutput<typeof approval>;
export type Provenance = Approval['provenance'];
export type Receipt = v.InferOutput<typeof receipt>;
export type Round = v.InferOutput<typeof round>;
export type TaskRecord = v.InferOutput<typeof task>;
export type Delegation = v.InferOutput<typeof delegation>;
export type Claims = v.InferOutput<typeof claims>;
export type Handoff = v.InferOutput<typeof handoff>;
export type Assurance = v.InferOutput<typeof verification>['assurance'];
export type Versions = v.InferOutput<typeof versions>;

/** The items that a Verifier is asked about. */
export function judgedItems({ acceptance }: ChangeState): Item[] {
  return acceptance.filter(({ role }) => role !== 'unjudged' && role !== 'manual');
}

/** The exit codes of sh and cmd for a program that they could not start. */
export const NOT_STARTED = [126, 127, 9009];

/** Whether a receipt lets the change go on. */
export function holds({ status }: Pick<Receipt, 'status'>): boolean {
  return HOLDING.some((each) => each === status);
}

export function initialState(start: Pick<ChangeState, 'name' | 'language' | 'phase' | 'created_at'>): ChangeState {
  return {
    ...start,
    status: 'active',
    state_version: 0,
    paused: false,
    archived: false,
    cancelled: false,
    reopened_from: null,
    fields: {},
    workspace: {
      isolation: 'current',
      change_branch: null,
      target_branch: null,
      last_seen: null,
      base: null,
      base_pins: {},
      phase_start: null,
      guarded: null,
      left_out: {},
      check_outputs: {},
    },
    spec_bases: {},
    replaced_specs: [],
    spec_removals: [],
    spec_changes: [],
    confirmed: null,
    question: null,
    approvals: [],
    loop: {
      goal_cycle: 0,
      iteration: 0,
      attempt: 0,
      retry_epoch: 0,
      failed_iteration_count: 0,
      no_progress_count: 0,
      execution_failure_count: 0,
      previous_unresolved_ids: [],
      stop_reason: null,
      dispatched: null,
    },
    acceptance: [],
    delegation: null,
    builder_handoff: null,
    held_handoff: null,
    checks: [],
    old_failures: null,
    limits: [],
    reds: { seen: [], tried: null },
    verification: null,
    earlier: null,
    history: [],
  };
}
