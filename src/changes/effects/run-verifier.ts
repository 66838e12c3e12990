import { abridge, message, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withHandoff, withLoop } from '../../engine/transitions.ts';
import { parseAnswer } from '../../evidence/answer.ts';
import { canRead, diffFiles } from '../../evidence/diff.ts';
import { flagChanges } from '../../evidence/flags.ts';
import { outsideStructure } from '../../evidence/outside-structure.ts';
import { buildPacket, type Packet, renderPacket } from '../../evidence/packet.ts';
import { redact } from '../../evidence/redact.ts';
import { needsSubagent, runVerifier } from '../../evidence/verifier.ts';
import { readRuntime, writeRuntime } from '../../store/files.ts';
import type { FileChange } from '../../store/git.ts';
import type { Write } from '../../store/transaction.ts';
import { artifactsOf, caveatsOf, proofOf } from '../../workflows/check-notes.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import { MOST_REQUESTS, withoutVerifier } from '../../workflows/gates/verifier-answers.ts';
import { commitChange } from '../commit-change.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import { noteUnconfirmed } from './check-writes.ts';
import { proveTests } from './run-in-copy.ts';
import { watchFiles } from './watch-files.ts';
import type { Work } from './work.ts';

/** Tries the new tests, and puts the packet before a Verifier. Its answer stands only once a walk has shown the files unmoved. */
export async function verify(work: Work, from: Change, id: string): Promise<Change | null> {
  const rereadTouched = watchFiles(work, await work.facts.fact('tree', from.state));
  const proved = await proveTests(work, from);
  const change = proved && (await askVerifier(work, proved, id));
  rereadTouched();
  return change;
}

async function askVerifier(work: Work, from: Change, id: string): Promise<Change | null> {
  const { facts, context } = work;
  const { project, caller } = context;
  const { state, packet } = await preparePacket(work, from, id);
  const commit = (next: ChangeState, event: string, writes: Write[] = []) =>
    commitChange(project, from, { state: next, events: [event], writes });

  const flagged = () => (state.builder_handoff?.flags.length ? commit(state, 'changes-flagged') : from);
  if (!packet.acceptance.length) {
    facts.hear(id, { summary: '', risks: [], acceptance: [], request_checks: [] }, 'checks-only');
    return flagged();
  }

  const { verifier } = project.config;
  const run = needsSubagent(verifier, caller)
    ? ({ kind: 'subagent' } as const)
    : await work.timed('verifier', message('running-verifier'), () =>
        runVerifier(project.root, verifier, caller, packet),
      );
  if (run.kind === 'unavailable') return commit(withoutVerifier(state), 'verifier-unavailable');
  if (run.kind === 'subagent') {
    return commit(withLoop(state, { dispatched: id }), 'verifier-dispatched', [
      { path: localFiles(from).packet, text: renderPacket(packet) },
    ]);
  }
  const ids = packet.acceptance.map((item) => item.id);
  facts.hear(
    id,
    run.kind === 'died' ? refuse('gate', run.finding) : parseAnswer(run.text, ids, await facts.fact('redact', state)),
  );
  noteUnconfirmed(project.root, from, await facts.fact('tree', state), { isJudged: true });
  facts.forget();
  return flagged();
}

export async function preparePacket(
  { facts, context }: Pick<Work, 'facts' | 'context'>,
  change: Change,
  id: string,
): Promise<{ state: ChangeState; packet: Packet }> {
  const { root } = context.project;
  const files = localFiles(change);
  const { repository } = await facts.snapshot(change.state);
  const tree = await facts.fact('tree', change.state);
  const requirements = await facts.fact('requirements', change.state);
  const logOf = await facts.fact('logOf', change.state);

  const { scope } = tree;
  const documents = new Set(tree.documents.map(({ path }) => path));
  const shown = [...scope, ...tree.documents];
  const diffs = await diffFiles(repository, shown);
  const flags = await flagChanges({
    root,
    repository,
    scope,
    diffs,
    checks: planOf(change.state, requirements),
    plan: requirements.plan,
  });
  if (requirements.structure) flags.push(...outsideStructure(scope, requirements.structure));
  const unchecked = tree.unclaimed;
  if (unchecked.length) flags.push(message('flag-unchecked', { paths: abridge(unchecked) }));
  const planned = new Set(requirements.tasks);
  const dropped = change.state.confirmed?.tasks.filter((task) => !planned.has(task)) ?? [];
  if (dropped.length) flags.push(message('flag-tasks-dropped', { tasks: abridge(dropped) }));
  const state = withHandoff(change.state, { flags });
  const handoff = state.builder_handoff;
  if (!handoff) throw new Error('a packet needs a handoff');

  const judged = state.earlier && readRuntime<FileChange[]>(root, files.judged(state.earlier.fingerprint));
  writeRuntime(root, files.judged(tree.fingerprint), shown);
  const since = judged && changesBetween(judged, shown);
  const packet = buildPacket({
    id,
    state,
    handoff,
    documents: requirements.documents,
    scope: shown,
    // The source has the first claim on the packet's room.
    diffs: new Map([...diffs].sort(([a], [b]) => Number(documents.has(a)) - Number(documents.has(b)))),
    diffsSince: since && (await canRead(repository, since)) ? await diffFiles(repository, since) : null,
    requestsLeft: MOST_REQUESTS - handoff.request_rounds,
    notes: state.checks.flatMap((receipt) => [...caveatsOf(receipt), ...proofOf(receipt)]),
    deferred: requirements.checks.flatMap(({ id, run, final }) =>
      final && !state.checks.some((receipt) => receipt.id === id) ? { id, run: redact(root, run) } : [],
    ),
    artifactsOf: (receipt) => artifactsOf(receipt).map((file) => `${change.folder}/${file}`),
    outputOf: (check) => logOf(check).excerpt,
  });
  return { state, packet };
}

function changesBetween(earlier: FileChange[], now: FileChange[]): FileChange[] {
  const changes = new Map(earlier.map(({ path, from, to }) => [path, { path, from: to, to: from }]));
  for (const change of now) changes.set(change.path, { ...(changes.get(change.path) ?? change), to: change.to });
  return [...changes.values()].filter(({ from, to }) => from !== to);
}
