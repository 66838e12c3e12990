import { isWeaker } from '../../engine/assurance.ts';
import { abridge, type Finding, isRefusal, message, type Refusal } from '../../engine/finding.ts';
import { calledFor, outside } from '../../evidence/implementation.ts';
import type { Check } from '../../store/config.ts';
import { uncommittedUnder } from '../../store/refs.ts';
import { withTemporaryFolder } from '../../store/temporary-folder.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import type { Context } from '../context.ts';
import { ownFiles } from '../tree.ts';
import { type BranchChange, readChanges, standingNote, type Voucher, vouches } from './branch-changes.ts';
import { type Committed, openCommit } from './committed.ts';
import { type Exemption, exempter } from './exemptions.ts';
import { faultOf, type JudgedFile, judgeFiles, type Kinds } from './judge-files.ts';
import { judgeSpecs } from './judge-specs.ts';
import { type Policy, type Rules, readRules } from './policy.ts';
import { findRange, type Range } from './range.ts';
import { checksOf, type Rerun, rerunChecks } from './rerun-checks.ts';

interface Request {
  base: string;
  rerunChecks: boolean;
  /** `ci` settings from the command line, not yet checked. */
  settings: unknown;
}

export interface Judgement {
  range: Range;
  policy: Policy;
  changes: BranchChange[];
  files: JudgedFile[];
  /** Only those that let off something that would have failed. */
  exemptions: Exemption[];
  reruns: Rerun[] | null;
  failures: Finding[];
  notes: Finding[];
}

/** Judges the commit HEAD against a base. Only a check that is rerun writes in the project. */
export async function judgeBranch(context: Context, request: Request): Promise<Judgement | Refusal> {
  const { root } = context.project;
  const range = await findRange(root, request.base);
  if (isRefusal(range)) return range;
  const rules = await readRules(root, range, request.settings);
  if (isRefusal(rules)) return rules;
  return withTemporaryFolder('comet-ci-', async (scratch) =>
    judgeCommit(context, request, range, rules, await openCommit(root, range.head, scratch)),
  );
}

async function judgeCommit(
  context: Context,
  request: Request,
  range: Range,
  rules: Rules,
  head: Committed,
): Promise<Judgement> {
  const { root } = context.project;
  const { policy, configs } = rules;
  const diff = (await head.since(range.mergeBase)) ?? [];
  const changes = await readChanges({ ...context.project, config: configs.head }, head, diff, range.mergeBase);
  const vouchers = changes.filter(vouches);
  const checks = checksOf(root, configs.tip.checks, vouchers, configs.head);
  const kinds = kindsOf(rules, changes, checks);
  const files = await judgeFiles(head, diff, vouchers, kinds);

  const exempt = await exempter(root, range, policy);
  const faults = [
    ...files.map((file) => ({ fault: faultOf(file), path: file.path, entry: file.entry })),
    ...(await judgeSpecs(root, range, rules, head, diff, vouchers)).map((fault) => ({
      fault,
      path: fault.path,
      entry: fault.path,
    })),
  ].flatMap(({ fault, path, entry }) => (fault ? { fault, exemption: exempt(path, entry) } : []));

  // Listed before the checks run, which may leave files of their own.
  const uncommitted = (await uncommittedUnder(root)).filter((file) => !kinds.isOwn(file) && !kinds.isNeutral(file));
  const changed = files.flatMap(({ path, status }) => (status === 'document' || status === 'set-up' ? [] : path));
  const rerun = request.rerunChecks
    ? await rerunChecks(
        context,
        checks,
        calledFor(root, checks, changed, configs.tip.checks),
        vouchers.flatMap(({ state }) => state.checks),
      )
    : null;
  return {
    range,
    policy,
    changes,
    files,
    exemptions: faults.flatMap(({ exemption }) => exemption ?? []),
    reruns: rerun?.reruns ?? null,
    // The few come before the many, so that abridging hides none of them.
    failures: [
      ...vouchers.flatMap((voucher) => tooWeak(voucher, policy)),
      ...(rerun?.failures ?? []),
      ...faults.flatMap(({ fault, exemption }) => (exemption ? [] : fault)),
    ],
    notes: [
      ...rules.notes,
      ...(uncommitted.length ? [message('ci-uncommitted', { paths: abridge(uncommitted) })] : []),
      ...changes.flatMap(standingNote),
    ],
  };
}

function kindsOf({ policy, configs, platforms }: Rules, changes: BranchChange[], checks: Check[]): Kinds {
  const governing = changes.map(({ workflow }) => workflow);
  const [now, before] = [
    ownFiles(configs.head, governing, platforms),
    ownFiles(configs.mergeBase, governing, platforms),
  ];
  const others = WORKFLOWS.flatMap((workflow) => workflow.layout(configs.head).setUp ?? []);
  return {
    isInstalled: (file) => now.installed.has(file) || others.includes(file),
    isSetUp: (file) => file.startsWith('.comet/'),
    ...outside({
      isOwn: (file) => now.isOwn(file) || before.isOwn(file),
      documentsAreNeutral: policy.documentWrites === 'allow',
      requirements: changes
        .filter(vouches)
        .map(({ requirements }) => requirements.wording)
        .join('\n'),
      checks,
    }),
  };
}

function tooWeak({ name, verification: { assurance } }: Voucher, { minAssurance: minimum }: Policy): Finding[] {
  return minimum && isWeaker(assurance, minimum) ? [message('ci-assurance-low', { name, assurance, minimum })] : [];
}
