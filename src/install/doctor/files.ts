import { unfinishedJournal } from '../../changes/resume/diagnose.ts';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import { applyDrafts } from '../apply-drafts.ts';
import { compareVersions } from '../compare-versions.ts';
import type { Draft } from '../draft.ts';
import { damageIn, readOwned, saveLocal, saveOwned } from '../owned.ts';
import { findRivals } from '../rivals/find.ts';
import { planAgain } from './plan-again.ts';
import { type Check, fail, inScope, pass, type Result, type Site, warn } from './result.ts';

type Drift = 'missing' | 'local-missing' | 'outdated' | 'entry-differs' | 'edited';

const MOST_PATHS = 4;

/** Whatever installing again would change has drifted. */
export const files: Check = (site) => {
  const { root, scope, hosts } = site;
  if (unfinishedJournal(root).length) return [];
  const damage = damageIn(root);
  if (damage) return [fail(damage)];
  if (!hosts.some((host) => host.scope === scope)) {
    if (hosts.length) return [pass(message('doctor-uses-global'))];
    return [
      scope === 'global' ? pass(message('doctor-no-global')) : warn(message('install-none'), { remedy: ['init'] }),
    ];
  }
  const ledger = planAgain(site);
  const { draft } = ledger;
  const drifts = driftsOf(site, draft);
  const repair = async (): Promise<unknown> => {
    for (const [file, revision] of draft.revisions)
      if (drifts.get(file) === 'entry-differs') revision.text = revision.saved;
    saveLocal(ledger);
    saveOwned(ledger);
    return applyDrafts([draft]);
  };
  // An older Comet would take a newer one's files for outdated.
  const isOlder = compareVersions(COMET_VERSION, readOwned(root).version ?? COMET_VERSION) < 0;
  // Putting Comet's hook back beside an older tool's would run two guards.
  const isContested = findRivals(root).some(({ kind }) => kind === 'hook');
  const cure = isContested
    ? { remedy: inScope(scope, 'init', '--replace') }
    : isOlder
      ? { remedy: inScope(scope, 'update', '--self-update') }
      : { repair };
  const judged: Record<Drift, (finding: Finding) => Result> = {
    missing: (finding) => fail(finding, cure),
    'local-missing': (finding) => warn(finding, cure),
    outdated: (finding) => warn(finding, cure),
    'entry-differs': (finding) => warn(finding, { remedy: inScope(scope, 'update') }),
    edited: (finding) => warn(finding),
  };
  const found = [
    ...draft.problems.map((finding) => fail(finding)),
    ...(Object.keys(judged) as Drift[]).flatMap((kind) => {
      const paths = [...drifts.keys()].filter((file) => drifts.get(file) === kind);
      return paths.length
        ? { ...judged[kind](message(`install-${kind}`, { paths: abridge(paths, MOST_PATHS) })), paths }
        : [];
    }),
  ];
  const count = Object.keys(ledger.owned.files).length + ledger.owned.entries.length;
  return found.length ? found : [pass(message('doctor-files', { count }))];
};

function driftsOf({ root, hosts }: Site, draft: Draft): Map<string, Drift> {
  const whole = new Set(Object.keys(readOwned(root).files).map(draft.nameOf));
  // Git does not carry these, so every clone begins without them.
  const local = hosts.flatMap(({ platform: { hookSettings } }) =>
    hookSettings.flatMap(({ path, local }) => (local ? draft.nameOf(path) : [])),
  );
  const drifts = new Map<string, Drift>();
  for (const [file, { saved, text }] of draft.revisions) {
    if (saved === text) continue;
    if (saved !== null && whole.has(file)) drifts.set(file, 'outdated');
    else if (!onlyAdds(saved ?? '', text ?? '')) drifts.set(file, 'entry-differs');
    else drifts.set(file, local.includes(file) ? 'local-missing' : 'missing');
  }
  for (const { id, path } of draft.findings) if (id === 'file-kept' && path) drifts.set(path, 'edited');
  return drifts;
}

/** Whether every word and string of a shared file would survive, in order. Spacing and commas move when an entry is added. */
function onlyAdds(saved: string, planned: string): boolean {
  const wordsOf = (text: string): string[] => text.match(/"(?:[^"\\\n]|\\.)*"|[\p{L}\p{N}]+/gu) ?? [];
  const kept = wordsOf(saved);
  return wordsOf(planned).reduce((found, word) => found + Number(word === kept[found]), 0) === kept.length;
}
