import { type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import { caveatsOfAll } from '../check-notes.ts';
import { riskLines } from '../risks.ts';

/** What stands behind a result, for a user who is asked to accept it. */
export function evidenceLines(state: ChangeState, plan: readonly Check[] = []): Message[] {
  const { acceptance, checks, history, verification } = state;
  // A failure stays in sight until a Verifier that Comet can vouch for has passed the change.
  const isCleared = verification?.assurance === 'runtime-launched' || verification?.assurance === 'host-attested';
  const failure = history.findLast(({ outcome }) => outcome === 'fail' || outcome === 'blocked');
  const isUsers = (id: string): boolean => acceptance.some((item) => item.id === id && item.by);
  const earlier = isCleared
    ? []
    : (failure?.unresolved ?? []).filter(({ id }) => !isUsers(id)).map((item) => message('item-failed-earlier', item));
  const ran = checks.map(({ id, run, status }) => message('check-ran', { id, run, status }));
  const due = plan.flatMap(({ id }) =>
    checks.some((receipt) => receipt.id === id) ? [] : message('check-due', { id }),
  );
  return [
    ...(ran.length + due.length ? [...ran, ...due] : [message('no-checks')]),
    ...caveatsOfAll(checks),
    ...earlier,
    ...riskLines(state),
  ];
}
