import { digest } from '../../engine/digest.ts';
import { abridge, type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withLoop, withoutVerdict, withWorkspace } from '../../engine/transitions.ts';
import type { Option } from '../../engine/workflow.ts';
import { versionsOf } from '../../evidence/implementation.ts';
import { defineGate, type Facts, type Gate, type Outcome, type Requirements } from '../facts.ts';
import { redacted } from './handoff.ts';
import { withManualRole } from './judgement.ts';
import { withStart } from './phase-start.ts';
import { changedParts, documentsComplete } from './requirements.ts';
import { specChangesOf } from './specs.ts';

/**
 * The user confirms the requirements, the check plan, and whose the edits are that the tree already holds.
 * The question is `first` the first time, and `again` after that. Where source is open, edits are no finding.
 */
export function userConfirms(first: string, again: string, sourceIsOpen = false): Gate {
  return defineGate({
    needs: ['requirements', 'settings', 'tree', 'redact'],
    judge(state, facts, { handoff }) {
      const { requirements, settings, tree } = facts;
      const edited = new Set(sourceIsOpen ? [] : tree.edited);
      const undecided = state.confirmed ? [...edited] : tree.scope;
      const inherited = undecided.flatMap((change) => (edited.has(change) ? [] : change.path));
      const written = [
        ...[...edited].map(({ path }) => path),
        ...(sourceIsOpen ? [] : tree.reverted),
        ...tree.tampered,
      ];
      const unchanged = state.confirmed?.hash === requirements.hash;
      if (unchanged && !written.length) return restoreItems(state, requirements);

      const proposal = unchanged ? state : propose(state, requirements);
      const { ways, optional } = requirements.confirmation;
      const confirm = (asked: ChangeState, fields = ways.confirm): ChangeState => {
        const hashes = Object.fromEntries(Object.entries(settings).map(([name, { hash }]) => [name, hash]));
        const confirmed = {
          hash: requirements.hash,
          parts: requirements.parts,
          settings: hashes,
          acceptance: null,
          tasks: [...new Set([...(asked.confirmed?.tasks ?? []), ...(requirements.tasks ?? [])])],
        };
        const noted = withStart({ ...asked, confirmed, fields: { ...asked.fields, ...fields } }, tree);
        return unchanged ? noted : newGoal(noted);
      };
      if (optional && !requirements.delegated && !inherited.length && !written.length && !loosens(state, facts)) {
        return { kind: 'record', state: confirm(proposal), event: 'requirements-noted' };
      }

      // A worktree starts from the last commit, and would leave modified files behind.
      const options: Option[] = Object.entries(ways)
        .filter(([, { isolation }]) => isolation !== 'worktree' || !tree.scope.length)
        .map(([id, fields]) => ({
          id,
          apply: (asked) => confirm(asked, fields),
        }));
      const hadPassed = proposal.earlier?.acceptance.every(
        ({ result, role }) => role || /^(?:passed|unverified)$/.test(result),
      );
      if (hadPassed && state.builder_handoff) {
        // The notes went by the ids of other items.
        const { summary, known_limits } = state.builder_handoff;
        const again = { summary, known_limits, acceptance_review: [] };
        options.push({
          id: 'confirm-and-verify',
          apply: (asked) => ({ ...confirm(asked), held_handoff: asked.held_handoff ?? again }),
        });
      }
      const leftOut = { ...state.workspace.left_out, ...versionsOf(undecided) };
      if (undecided.length)
        options.push({
          id: 'confirm-without-edits',
          apply: (asked) => withWorkspace(confirm(asked), { left_out: leftOut }),
        });
      const listed = (id: 'files-inherited' | 'files-edited', paths: string[]): Message[] =>
        paths.length ? [message(id, { paths: abridge(paths, 40) })] : [];
      return {
        kind: 'ask',
        proposal:
          state.confirmed && handoff ? { ...proposal, held_handoff: redacted(handoff, facts.redact) } : proposal,
        question: {
          id: state.confirmed ? again : first,
          subject: digest([requirements.hash, settings, state.spec_bases, inherited, written, Object.keys(ways)]),
          details: [
            ...describe(proposal, facts),
            ...listed('files-inherited', inherited),
            ...listed('files-edited', written),
          ],
          options,
        },
      };
    },
  });
}

/** Whether taking the requirements as they now are would drop something that was agreed, or reset a spent budget. */
function loosens(state: ChangeState, { requirements, settings }: Pick<Facts, 'requirements' | 'settings'>): boolean {
  const { confirmed } = state;
  if (!confirmed) return false;
  return (
    confirmed.hash === '' ||
    state.approvals.length > 0 ||
    state.history.length > 0 ||
    changedParts(state, requirements).some((part) => part === 'checks' || part === 'modes') ||
    Object.entries(settings).some(([name, { hash }]) => confirmed.settings[name] !== hash)
  );
}

/** For a workflow that has changed requirements confirmed where the work stands, after they have passed the given gates. */
export function confirmedInPlace(...gates: Gate[]): Gate {
  const reconfirming = [documentsComplete, ...gates, userConfirms('confirm-shape', 'reconfirm-shape', true)];
  return defineGate({
    needs: ['requirements'],
    judge: ({ confirmed }, { requirements }) =>
      confirmed?.hash === requirements.hash && !confirmed.acceptance && !requirements.findings.length
        ? undefined
        : { kind: 'defer', gates: reconfirming },
  });
}

/** A proposal that was edited back to what the user confirmed needs no new answer, only its old items. */
function restoreItems(state: ChangeState, requirements: Requirements): Outcome | undefined {
  if (!state.confirmed?.acceptance) return undefined;
  const restored = { ...propose(state, requirements), confirmed: { ...state.confirmed, acceptance: null } };
  return { kind: 'record', state: restored, event: 'requirements-restored' };
}

function propose(state: ChangeState, requirements: Requirements): ChangeState {
  const { confirmed } = state;
  return {
    ...withoutVerdict(state),
    acceptance: requirements.acceptance.map(withManualRole),
    confirmed: confirmed && {
      ...confirmed,
      acceptance: confirmed.acceptance ?? state.acceptance.map(({ text }) => text),
    },
    spec_changes: specChangesOf(state, requirements),
  };
}

/** New requirements get a new repair budget, and may name other tests. */
function newGoal({ reds: { waiting, ...reds }, ...state }: ChangeState): ChangeState {
  return withLoop(
    { ...state, reds },
    {
      goal_cycle: state.loop.goal_cycle + 1,
      failed_iteration_count: 0,
      no_progress_count: 0,
      execution_failure_count: 0,
      previous_unresolved_ids: [],
      stop_reason: null,
    },
  );
}

/** What the user is asked to agree to, beyond the list of items. A second time, only what changed. */
function describe(
  state: ChangeState,
  { requirements, settings, redact }: Pick<Facts, 'requirements' | 'settings' | 'redact'>,
): Message[] {
  const { confirmed } = state;
  const changed = changedParts(state, requirements);
  const details: Message[] = [];
  if (confirmed) {
    const before = new Set(confirmed.acceptance ?? state.acceptance.map(({ text }) => text));
    const isAdded = changed.every((part) => !(part in confirmed.parts));
    if (changed.length) details.push(message(isAdded ? 'parts-added' : 'parts-changed', { parts: changed.join(', ') }));
    const added = state.acceptance.filter(({ text }) => !before.delete(text));
    details.push(...added.map(({ id, text }) => message('item-new', { id, text })));
    details.push(...[...before].map((text) => message('item-removed', { text })));
  }
  const paths = abridge(requirements.structure?.planned.filter((path) => !/^(?:none|无)[.。]?$/i.test(path)) ?? []);
  if (paths && !confirmed) details.push(message('files-planned', { paths }));
  details.push(...requirements.confirmation.details);
  if (!confirmed || changed.includes('checks')) {
    details.push(
      ...requirements.checks.flatMap(({ id, run, cwd, service }) => [
        message('check-planned', { id, run: redact(cwd ? `${run} (${cwd})` : run) }),
        ...(service ? [message('service-planned', { id, run: redact(service.run) })] : []),
      ]),
    );
  }
  const setup = requirements.delegated && settings['delegation.setup'];
  if (setup) details.push(message('setup-planned', { run: setup.shown }));
  if (!requirements.checks.length) details.push(message('no-checks'));
  for (const [name, { hash, shown }] of Object.entries(settings)) {
    if (confirmed && confirmed.settings[name] !== hash)
      details.push(message('setting-changed', { name, value: shown }));
    else if (!confirmed && name === 'verifier') details.push(message('verifier-planned', { value: shown }));
  }
  return details;
}
