import type { Card, WorkflowView } from '../../views.ts';
import { FreshnessBadge } from '../change/verdict.tsx';
import { Badge, StatusBadge } from '../parts/badge.tsx';
import { Icon } from '../parts/icon.tsx';
import { Inline } from '../parts/inline.tsx';
import { placeOf } from '../parts/states.tsx';
import { Tally } from '../parts/tally.tsx';
import { Ago } from '../parts/time.tsx';
import { changeLink } from '../route.ts';
import { isUnmanaged, needsUser } from '../standing.ts';
import { STATUS_TONES } from '../tones.ts';
import { useSay } from '../words.ts';

export function workflowTitle(workflows: WorkflowView[], id: string): string {
  return workflows.find((workflow) => workflow.id === id)?.title ?? id;
}

export function Whereabouts({ card: { worktree, selected } }: { card: Card }) {
  const say = useSay();
  return (
    <>
      {selected && !worktree && <Badge tone="accent">{say('selected')}</Badge>}
      {worktree && (
        <span class="badge neutral" title={worktree.branch ?? undefined}>
          <Icon name="branch" size={12} />
          {say('worktree', { name: worktree.name })}
        </span>
      )}
    </>
  );
}

/** In a phase's column. */
export function ColumnCard({ card, isStale }: { card: Card; isStale: boolean }) {
  return (
    <li class={`panel card ${needsUser(card) ? `flagged ${STATUS_TONES[card.status]}` : ''}`}>
      <Name card={card} />
      <Tally counts={card.counts} />
      <div class="row">
        {card.status !== 'active' && <StatusBadge status={card.status} />}
        {isStale && <FreshnessBadge freshness={{ state: 'stale' }} />}
        <Whereabouts card={card} />
        {card.updatedAt && <Ago at={card.updatedAt} />}
      </div>
    </li>
  );
}

/** Outside the columns, where a change must say for itself where it stands and why. */
export function CardRow({ card, workflows, isStale }: { card: Card; workflows: WorkflowView[]; isStale: boolean }) {
  return (
    <li class={`card wide ${STATUS_TONES[card.status]}`}>
      <Name card={card} />
      {!isUnmanaged(card) && (
        <div class="why">
          <p class="clamp toned">
            <Inline text={card.waitsFor} />
          </p>
          {card.problem?.path && <code class="muted">{placeOf(card.problem)}</code>}
        </div>
      )}
      <div class="row">
        {card.status !== 'await-user' && <StatusBadge status={card.status} />}
        {isStale && <FreshnessBadge freshness={{ state: 'stale' }} />}
        <Whereabouts card={card} />
        <span class="muted small">
          {[workflowTitle(workflows, card.workflow), card.phase].filter(Boolean).join(' · ')}
        </span>
        {card.updatedAt && <Ago at={card.updatedAt} />}
      </div>
    </li>
  );
}

function Name({ card: { id, name, title } }: { card: Card }) {
  return (
    <div>
      <a class="title" href={changeLink(id)}>
        {name}
      </a>
      {title !== name && (
        <p class="clamp muted small">
          <Inline text={title} />
        </p>
      )}
    </div>
  );
}
