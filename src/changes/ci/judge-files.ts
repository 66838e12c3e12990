import { type Finding, message } from '../../engine/finding.ts';
import { isRegular, isSubmodule } from '../../store/file-version.ts';
import type { FileChange } from '../../store/git.ts';
import { verifiedVersions } from '../../workflows/gates/handoff.ts';
import type { Voucher } from './branch-changes.ts';
import { type BranchFile, type Committed, filesOf, normalise } from './committed.ts';

/** What belongs in Comet's folders. Nothing there is ever verified, so anything else would pass unseen. */
const DOCUMENT =
  /\.(?:md|markdown|rst|adoc|txt|ya?ml|jsonl?|csv|log|mmd|png|jpe?g|gif|webp|svg|pdf|gitignore|gitkeep|gitattributes)$/i;

export interface Kinds {
  isSetUp(file: string): boolean;
  isInstalled(file: string): boolean;
  isOwn(file: string): boolean;
  isNeutral(file: string): boolean;
}

export interface JudgedFile {
  path: string;
  entry: string;
  status: 'verified' | 'set-up' | 'document' | Fault;
  /** The change that verified it, or that last had it in view. */
  change?: string;
}

const FAULTS = ['unverified', 'changed', 'missing', 'check-output', 'hidden', 'submodule'] as const;
type Fault = (typeof FAULTS)[number];

export function faultOf({ path, status, change = '' }: JudgedFile): Finding | undefined {
  const fault = FAULTS.find((each) => each === status);
  return fault && { ...message(`ci-file-${fault}`, { name: change }), path };
}

/**
 * Compares the branch with the scopes both ways: a verified edit that was never committed is as wrong as a committed
 * one that was never verified.
 */
export async function judgeFiles(
  head: Committed,
  diff: FileChange[],
  vouchers: Voucher[],
  kinds: Kinds,
): Promise<JudgedFile[]> {
  // The last word on a file stands, or undoing one change's edit could hide behind an earlier change's pass.
  const inOrder = vouchers.toSorted((a, b) => (a.verification.completed_at < b.verification.completed_at ? -1 : 1));
  const claims = new Map(
    inOrder.flatMap((voucher) => {
      const merged = voucher.merged ? verifiedVersions(voucher.merged) : {};
      return Object.entries(verifiedVersions(voucher.state)).map(
        ([path, version]) => [path, { voucher, version, isMerged: merged[path] === version }] as const,
      );
    }),
  );
  // What was merged before may have moved on since, through no fault of this branch.
  const wanted = [...claims].flatMap(([path, { isMerged }]) => (isMerged ? [] : path));

  const judge = ({ path, from, to, isChanged }: BranchFile): Omit<JudgedFile, 'path' | 'entry'> | null => {
    const claim = claims.get(path);
    if (claim) {
      const { name: change, handoff } = claim.voucher;
      const comparable = (version: string | null) =>
        handoff.executable_bit === false ? version?.replace(/^100755/, '100644') : version;
      if (comparable(claim.version) === comparable(to)) return { status: 'verified', change };
      return claim.isMerged && from === to ? null : { status: isChanged ? 'changed' : 'missing', change };
    }
    if (kinds.isInstalled(path)) return { status: 'set-up' };
    if (kinds.isOwn(path)) {
      if (to && !(isRegular(to) && DOCUMENT.test(path))) return { status: 'hidden' };
      return kinds.isSetUp(path) ? { status: 'set-up' } : null;
    }
    if (isSubmodule(to)) return { status: 'submodule' };
    if (kinds.isNeutral(path)) return { status: 'document' };
    // Only its line ends differ, which no snapshot shows and so no change could verify.
    if (from === to) return null;
    const maker = to !== null && vouchers.find(({ state }) => Object.hasOwn(state.workspace.check_outputs, path));
    return maker ? { status: 'check-output', change: maker.name } : { status: 'unverified' };
  };
  const judged = (file: BranchFile): JudgedFile[] => {
    const result = judge(file);
    return result ? [{ path: file.path, entry: file.entry, ...result }] : [];
  };

  // A blob that matches as it is needs no reading, so only the others are normalised.
  const files = await filesOf(head, diff, wanted);
  const isDoubtful = (file: BranchFile): boolean => judged(file).some(faultOf);
  return [...files.filter((file) => !isDoubtful(file)), ...(await normalise(files.filter(isDoubtful)))]
    .flatMap(judged)
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
