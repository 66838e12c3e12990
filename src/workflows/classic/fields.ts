import * as v from 'valibot';
import { mapping } from '../../documents/conform.ts';
import { projectPath } from '../../store/config-values.ts';

// The keys of .comet.yaml. Spellings that only documentation ever showed are read, and the real ones written.

const among = <const Values extends readonly [string, ...string[]]>(
  values: Values,
  aliases: Record<string, string | null> = {},
) =>
  v.pipe(
    v.unknown(),
    v.transform((value) => (Object.hasOwn(aliases, String(value)) ? aliases[String(value)] : value)),
    v.nullable(v.picklist(values)),
  );
const text = v.pipe(
  v.union([v.string(), v.number()]),
  v.transform((value) => String(value) || null),
);
const path = v.pipe(text, v.nullable(projectPath));

/** What `comet state set` may change. */
export const SETTABLE = {
  language: among(['en', 'zh-CN']),
  context_compression: among(['off', 'beta'], { false: 'off' }),
  build_mode: among(['executing-plans', 'subagent-driven-development', 'direct', 'autonomous']),
  build_pause: among(['plan-ready'], { false: null }),
  subagent_dispatch: among(['confirmed'], { parallel: 'confirmed' }),
  tdd_mode: among(['tdd', 'direct'], { strict: 'tdd' }),
  review_mode: among(['off', 'standard', 'thorough'], { false: 'off' }),
  isolation: among(['current', 'branch', 'worktree']),
  verify_mode: among(['light', 'full']),
  auto_transition: v.boolean(),
  direct_override: v.boolean(),
  design_doc: path,
  plan: path,
  branch_status: among(['pending', 'handled']),
  build_command: text,
  verify_command: text,
};

export const PHASES = ['open', 'design', 'build', 'verify', 'archive'] as const;

/** What only Comet writes. */
export const MACHINE = {
  workflow: among(['full', 'hotfix', 'tweak']),
  phase: v.picklist(PHASES),
  base_ref: text,
  bound_branch: text,
  verify_result: among(['pending', 'pass', 'fail']),
  verify_failures: v.union([v.number(), v.array(v.unknown())]),
  verification_report: text,
  verified_at: text,
  created_at: text,
  archive_confirmation: among(['pending', 'confirmed']),
  archived: v.boolean(),
  handoff_context: path,
  handoff_hash: text,
  classic_profile: text,
  classic_migration: text,
  run_id: text,
  check_epoch: text,
};

const nullishAll = <Entries extends v.ObjectEntries>(entries: Entries) =>
  Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, v.nullish(schema)])) as {
    [Key in keyof Entries]: v.NullishSchema<Entries[Key], undefined>;
  };

export const flatSchema = mapping({ ...nullishAll(SETTABLE), ...nullishAll(MACHINE), phase: MACHINE.phase });
export type Flat = v.InferOutput<typeof flatSchema>;
