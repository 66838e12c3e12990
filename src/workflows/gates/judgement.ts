import { digest } from '../../engine/digest.ts';
import { abridge, type Message, message } from '../../engine/finding.ts';
import type { ChangeState, Item } from '../../engine/state.ts';
import { returnTo } from '../../engine/transitions.ts';
import type { Input, Option } from '../../engine/workflow.ts';
import { artifactsOf } from '../check-notes.ts';
import { defineGate, type Facts, type Gate } from '../facts.ts';
import { type Returns, retry, reviseImplementation, reviseRequirements, withRound } from './repair.ts';

// What a person decides: items that are manual or that the Verifier could not judge, and whether a pass stands.

/** Neither a link to a manual nor `modes[manual]` is the mark. */
const MANUAL = /(?:(?<!\w)\[|[［【])\s*(?:manual|人工|手动)\s*(?:\](?!\([^\s)]*[./#][^\s)]*\))|[］】])/i;

type Judgement = NonNullable<Input['results']>[number];

export function withManualRole(item: Item): Item {
  return MANUAL.test(item.text) ? { ...item, role: 'manual' } : item;
}

export function judgedByUser(items: readonly Item[]): Message[] {
  return items.flatMap(({ id, by, result }) => (by ? message('judged-by-user', { id, result }) : []));
}

const awaitingAPerson = ({ acceptance }: ChangeState): Item[] =>
  acceptance.filter(({ result, role }) => result === 'blocked' && role !== 'advisory');

/** Settles the verdict on the user's word. They are already in the loop, so a failure costs no repair budget. */
function settled(
  state: ChangeState,
  failures: { id: string; reason: string }[],
  returns: Returns,
  now: string,
): ChangeState {
  const verdict = failures.length ? 'fail' : 'pass';
  const verification = state.verification && ({ ...state.verification, verdict, completed_at: now } as const);
  const round = {
    outcome: verdict,
    unresolved: failures,
    summary: verification?.summary ?? '',
    completed_at: now,
  } as const;
  const recorded = withRound({ ...state, verification }, round);
  return failures.length ? returnTo(recorded, returns.build) : recorded;
}

const idsOf = (items: { id: string }[]): Set<string> => new Set(items.map(({ id }) => id));

function withJudgements(state: ChangeState, judgements: Judgement[], returns: Returns, now: string): ChangeState {
  const byId = new Map(judgements.toReversed().map((each) => [each.id, each]));
  const acceptance = state.acceptance.map((item): Item => {
    const judgement = byId.get(item.id);
    return judgement ? { ...item, result: judgement.result, reason: judgement.note || null, by: 'user' } : item;
  });
  const failures = judgements.flatMap(({ id, result, note }) => (result === 'failed' ? { id, reason: note } : []));
  return settled({ ...state, acceptance }, failures, returns, now);
}

/** One question for all the items that only a person can judge. */
export function personJudges(returns: Returns): Gate {
  return defineGate({
    needs: ['redact'],
    when: ({ verification }) => verification?.verdict === 'blocked',
    judge(state, { redact }, input) {
      const { results = [], note = '', now } = input;
      const open = awaitingAPerson(state);
      const given = results.map((each) => ({ ...each, note: redact(each.note || note) }));
      const all = (result: Judgement['result']): Judgement[] =>
        open.map(({ id }) => ({ id, result, note: redact(note) }));
      const [ids, openIds, givenIds] = [idsOf(state.acceptance), idsOf(open), idsOf(given)];
      // An item that the Verifier has judged can be failed, and no more.
      const stray = given.filter(({ id, result }) => (result === 'failed' ? !ids.has(id) : !openIds.has(id)));
      const missing = open.filter(({ id }) => !givenIds.has(id));
      const isUnexplained = given.some((each) => each.result === 'failed' && !each.note);
      const isWhole = !stray.length && !missing.length && !isUnexplained;
      const objection = message('results-incomplete', {
        ids: abridge(
          open.map(({ id }) => id),
          100,
        ),
      });
      const judging = (id: string, judgements: Judgement[]): Option => ({
        id,
        ...((id === 'judge' ? !isWhole : given.length > 0) && { objection }),
        apply: (asked) => withJudgements(asked, judgements, returns, now),
      });
      const isVerifiers = open.some(({ role }) => role !== 'manual');
      return {
        kind: 'ask',
        question: {
          id: isVerifiers ? 'resolve-verifier-blocker' : 'judge-manual',
          subject: digest([state.verification, open]),
          details: [
            ...open.map(({ id, text, reason }) =>
              message(reason ? 'item-to-try' : 'item', { id, text, reason: reason ?? '' }),
            ),
            ...artifactLines(state),
          ],
          options: [
            judging('pass', all('passed')),
            judging('waive', all('waived')),
            judging('judge', given),
            ...(isVerifiers ? [retry] : []),
            rejectsPass(returns, input, redact),
            reviseRequirements(returns),
          ],
        },
      };
    },
  });
}

function artifactLines({ checks }: ChangeState) {
  const paths = checks.flatMap(artifactsOf);
  return paths.length ? [message('artifacts-kept', { paths: abridge(paths) })] : [];
}

/** With a note, going back to the code is a failed verdict: the agent is told why, and the same files get no second roll. */
export function rejectsPass(returns: Returns, { note, now }: Input, redact: Facts['redact']): Option {
  const option = reviseImplementation(returns);
  if (!note) return option;
  return { ...option, apply: (state) => settled(state, [{ id: 'user', reason: redact(note) }], returns, now) };
}
