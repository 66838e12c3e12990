import type { MessageId } from '../../../content/index.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';

/** Classic's six light checks, each as it really went. One that did not run says so. */
export function lightChecks(state: ChangeState): Message[] {
  const { checks, acceptance, builder_handoff: handoff } = state;
  const line = (id: MessageId, parts: { id: string; result: string }[]): Message =>
    parts.length
      ? message(id, { outcome: parts.map((part) => `${part.id} ${part.result}`).join(', ') })
      : message(`${id}-skipped` as MessageId);
  const ran = checks.map(({ id, status }) => ({ id, result: status }));
  const isBuild = ({ id }: { id: string }): boolean => /build|compile|typecheck/.test(id);
  const isAudit = ({ id }: { id: string }): boolean => /audit|security/.test(id);
  const unplanned = handoff?.flags.find(({ id }) => id === 'flag-unplanned');
  const count = (handoff?.scope.length ?? 0) + Object.keys(handoff?.documents ?? {}).length;
  return [
    message('light-tasks'),
    unplanned ?? message('light-diff', { count }),
    line('light-build', ran.filter(isBuild)),
    line(
      'light-tests',
      ran.filter((check) => !isBuild(check) && !isAudit(check)),
    ),
    line('light-audit', ran.filter(isAudit)),
    line(
      'light-review',
      acceptance.filter(({ source }) => source === 'review'),
    ),
  ];
}
