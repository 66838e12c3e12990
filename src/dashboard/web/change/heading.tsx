import type { ChangeView, Freshness, WorkflowView } from '../../views.ts';
import { Whereabouts, workflowTitle } from '../board/card.tsx';
import { StatusBadge } from '../parts/badge.tsx';
import { Icon } from '../parts/icon.tsx';
import { Inline } from '../parts/inline.tsx';
import { Ago, dateText } from '../parts/time.tsx';
import { exported } from '../source.ts';
import { STATUS_TONES } from '../tones.ts';
import { useLanguage, useSay } from '../words.ts';
import { FreshnessBadge } from './verdict.tsx';

interface Props {
  change: ChangeView;
  freshness: Freshness | undefined;
  workflows: WorkflowView[];
}

export function Heading({ change: { card, folder, phases }, freshness, workflows }: Props) {
  const say = useSay();
  const language = useLanguage();
  return (
    <>
      <div class="stack tight">
        <div class="row">
          <h1>{card.name}</h1>
          <StatusBadge status={card.status} />
          {freshness && <FreshnessBadge freshness={freshness} />}
          <Whereabouts card={card} />
        </div>
        {card.title !== card.name && (
          <p>
            <Inline text={card.title} />
          </p>
        )}
        <p class="row muted small">
          <span>{workflowTitle(workflows, card.workflow)}</span>
          <code>{folder}</code>
          {exported
            ? say('exported', { when: dateText(exported.exportedAt, language) })
            : card.updatedAt && <Ago at={card.updatedAt} />}
        </p>
      </div>
      {phases.some(({ state }) => state !== 'ahead') && (
        <ol class={`path ${STATUS_TONES[card.status]}`} aria-label={say('phases')}>
          {phases.map(({ id, state }) => (
            <li key={id} class={state} aria-current={state === 'current' ? 'step' : undefined}>
              {id}{' '}
              {state === 'done' && (
                <>
                  <Icon name="good" size={11} />
                  <span class="unseen">{say('phase-done')}</span>
                </>
              )}
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
