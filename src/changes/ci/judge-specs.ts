import { conflictIn } from '../../documents/merge-conflict.ts';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import { readBlobs } from '../../store/blobs.ts';
import { idOf } from '../../store/file-version.ts';
import type { FileChange } from '../../store/git.ts';
import { textAt } from '../../store/refs.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import { linesLacking, specHash, specLines } from '../../workflows/spec-files.ts';
import type { Voucher } from './branch-changes.ts';
import type { Committed } from './committed.ts';
import type { Rules } from './policy.ts';
import { commitsTouching, type Range } from './range.ts';

const SPEC = '/spec.md';

type SpecFault = Finding & { path: string };

/** Finds canonical specs that no change accounts for, and those that lost text when git's conflict was resolved. */
export async function judgeSpecs(
  root: string,
  range: Range,
  { configs }: Rules,
  head: Committed,
  diff: FileChange[],
  vouchers: Voucher[],
): Promise<SpecFault[]> {
  const faults: SpecFault[] = [];
  const earlier = new Map(diff.map(({ path, from }) => [path, from]));
  for (const workflow of WORKFLOWS.filter(({ layout }) => layout(configs.head).specs)) {
    const [was, now] = [`${workflow.layout(configs.mergeBase).specs}/`, `${workflow.layout(configs.head).specs}/`];
    const own = vouchers.filter((voucher) => voucher.workflow === workflow);
    const edited = diff.flatMap(({ path }) =>
      [was, now].flatMap((top) =>
        path.startsWith(top) && path.endsWith(SPEC) ? path.slice(top.length, -SPEC.length) : [],
      ),
    );
    const writers = new Map(edited.map((capability): [string, Set<Voucher>] => [capability, new Set()]));
    for (const voucher of own)
      for (const capability of capabilitiesOf(voucher))
        writers.set(capability, (writers.get(capability) ?? new Set<Voucher>()).add(voucher));
    const specs = [...writers].map(([capability, authors]) => {
      const [oldPath, path] = [was + capability + SPEC, now + capability + SPEC];
      const versions = [(earlier.has(oldPath) ? earlier : head.versions).get(oldPath), head.versions.get(path)];
      return {
        capability,
        authors: [...authors],
        oldPath,
        path,
        ids: versions.map((each) => (each ? idOf(each) : '')),
      };
    });
    const texts = await readBlobs(
      { cwd: root },
      specs.flatMap(({ ids }) => ids.filter(Boolean)),
    );
    for (const { capability, authors, oldPath, path, ids } of specs) {
      const [before = null, after = null] = ids.map((id) => texts.get(id));
      const bases = authors.flatMap(({ state }) => [
        ...state.replaced_specs,
        ...state.spec_changes.flatMap((spec) => (spec.capability === capability ? [spec.base_hash] : [])),
      ]);
      const last = authors.at(-1);
      const fault = (id: Finding['id'], more = {}) =>
        faults.push({ ...message(id, { name: last?.name ?? '', ...more }), path });
      if (conflictIn(after) && !conflictIn(before)) fault('ci-spec-conflicted');
      else if (specHash(before) === specHash(after)) {
        if (isUnapplied(authors, capability, specHash(after))) fault('ci-spec-unapplied');
      } else if (!last) fault('ci-spec-unowned');
      // A change that was written against exactly this text meant whatever is gone to go.
      else if (!bases.includes(specHash(before))) {
        const lost = await unseen(root, range.head, oldPath, bases, linesLacking(specLines(before), after));
        if (lost.length) fault('ci-spec-dropped', { ref: range.ref, lines: abridge(lost.map(quoted), 3) });
      }
    }
  }
  return faults;
}

const quoted = (line: string): string => JSON.stringify(line.slice(0, 120));

/** Whether the branch's archives altered the spec, and none of them left it with this hash. */
function isUnapplied(authors: Voucher[], capability: string, hash: string | null): boolean {
  const archivings = authors
    .filter(({ standing, merged }) => standing === 'archived' && !merged)
    .flatMap(({ state }) => state.spec_changes.filter((spec) => spec.capability === capability))
    .filter(({ base_hash, result_hash }) => base_hash !== result_hash);
  return archivings.length > 0 && archivings.every(({ result_hash }) => result_hash !== hash);
}

function capabilitiesOf({ state }: Voucher): string[] {
  return [...state.spec_changes.map(({ capability }) => capability), ...state.spec_removals];
}

/** Those of the lines that no text with one of these hashes has. A state keeps only the hash, so history supplies the text. */
async function unseen(
  root: string,
  head: string,
  path: string,
  hashes: (string | null)[],
  lines: string[],
): Promise<string[]> {
  const sought = new Set(hashes.filter(Boolean));
  let left = lines;
  for (const commit of left.length && sought.size ? await commitsTouching(root, head, path) : []) {
    const text = await textAt(root, commit, path);
    if (sought.delete(specHash(text))) left = linesLacking(left, text);
    if (!left.length || !sought.size) break;
  }
  return left;
}
