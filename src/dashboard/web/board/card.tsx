import type { Card, WorkflowView } from '../../views.ts';
import { Badge, StatusBadge } from '../parts/badge.tsx';
import { Icon } from '../parts/icon.tsx';
import { Inline } from '../parts/inline.tsx';
import { placeOf } from '../parts/states.tsx';
import { Tally } from '../parts/tally.tsx';
import { Ago } from '../parts/time.tsx';
import { changeLink } from '../route.ts';
import { STATUS_TONES } from '../tones.ts';
import { useSay } from '../words.ts';

export function workflowTitle(workflows: WorkflowView[], id: string): string {
  return workflows.find((workflow) => workflow.id === id)?.title ?? id;
}

export function needsUser({ status }: Card): boolean {
  return status === 'await-user' || status === 'blocked';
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
export function ColumnCard({ card }: { card: Card }) {
  return (
    <li class={`panel card ${needsUser(card) ? `flagged ${STATUS_TONES[card.status]}` : ''}`}>
      <Name card={card} />
      {card.status === 'active' && (
        <p class="clamp muted small">
          <Inline text={card.waitsFor} />
        </p>
      )}
      <Tally counts={card.counts} />
      <div class="row">
        {card.status !== 'active' && <StatusBadge status={card.status} />}
        <Whereabouts card={card} />
        {card.updatedAt && <Ago at={card.updatedAt} />}
      </div>
    </li>
  );
}

/** Outside the columns, where a card must say for itself where it stands and why. */
export function LooseCard({ card, workflows }: { card: Card; workflows: WorkflowView[] }) {
  const flagged = needsUser(card) || card.status === 'broken';
  return (
    <li class={`panel card ${flagged ? `flagged ${STATUS_TONES[card.status]}` : ''}`}>
      <Name card={card} />
      {flagged && (
        <p class="clamp toned">
          <Inline text={card.waitsFor} />
        </p>
      )}
      {card.problem?.path && <code class="muted">{placeOf(card.problem)}</code>}
      <div class="row">
        <span class="muted small">
          {[workflowTitle(workflows, card.workflow), card.phase].filter(Boolean).join(' · ')}
        </span>
        {card.status !== 'await-user' && <StatusBadge status={card.status} />}
        <Whereabouts card={card} />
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
        <p class="clamp small">
          <Inline text={title} />
        </p>
      )}
    </div>
  );
}
