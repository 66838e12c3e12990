import { abridge, type Message, message } from '../engine/finding.ts';
import type { Receipt } from '../engine/state.ts';
import { fileName } from '../store/paths.ts';

const MOST_NAMED = 100;

export const ARTIFACTS = 'artifacts';

/** Where a check's artifacts are kept, inside the change's folder. */
export const artifactFolder = (check: string): string => `${ARTIFACTS}/${fileName(check)}`;

export function artifactsOf({ id, artifacts = [] }: Receipt): string[] {
  return artifacts.map((file) => `${artifactFolder(id)}/${file}`);
}

/** What a reader must know about a change's checks, beyond their statuses. */
export function caveatsOfAll(checks: Receipt[]): Message[] {
  const isIdle = checks.length > 0 && checks.every(({ status }) => status === 'unaffected' || status === 'skipped');
  return isIdle ? [message('none-ran')] : checks.flatMap(caveatsOf);
}

/** What a reader must know about a check that held, beyond its status. */
export function caveatsOf({ id, status, failing, flaky, baseline, proof, omitted }: Receipt): Message[] {
  const about = (code: Message['id'], tests: string[] = []): Message =>
    message(code, { id, tests: abridge(tests, MOST_NAMED) });
  const old = baseline?.result === 'old' ? about('note-already-failing', failing) : about('note-already-failing-whole');
  return [
    ...(status === 'already-failing' ? [old] : []),
    ...(baseline?.differently?.length ? [about('note-fails-differently', baseline.differently)] : []),
    ...(baseline?.missing ? [message('note-tests-missing', { id, count: baseline.missing })] : []),
    ...(flaky ? [about(flaky.length ? 'note-flaky' : 'note-flaky-whole', flaky)] : []),
    ...(proof?.result === 'vacuous'
      ? [about(proof.tests.length ? 'note-vacuous' : 'note-vacuous-whole', proof.tests)]
      : []),
    ...(proof?.result === 'unknown' ? [about('note-unproved')] : []),
    ...(omitted ? [about('note-artifacts-omitted', omitted)] : []),
  ];
}

export function proofOf({ id, proof }: Receipt): Message[] {
  if (proof?.result !== 'proved') return [];
  return [
    message(proof.tests.length ? 'note-proved' : 'note-proved-whole', { id, tests: abridge(proof.tests, MOST_NAMED) }),
  ];
}
