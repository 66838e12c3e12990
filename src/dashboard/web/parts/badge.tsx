import type { ComponentChildren } from 'preact';
import type { ItemResult, Outcome, Status } from '../../views.ts';
import { OUTCOME_TONES, RESULT_TONES, STATUS_TONES, type Tone } from '../tones.ts';
import { useSay } from '../words.ts';
import { Icon } from './icon.tsx';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }) {
  return (
    <span class={`badge ${tone}`}>
      {tone !== 'neutral' && tone !== 'accent' && <Icon name={tone} size={11} />}
      {children}
    </span>
  );
}

export function StatusBadge({ status }: { status: Status }) {
  return <Badge tone={STATUS_TONES[status]}>{useSay()(`status-${status}`)}</Badge>;
}

export function ResultBadge({ result }: { result: ItemResult }) {
  return <Badge tone={RESULT_TONES[result]}>{useSay()(`result-${result}`)}</Badge>;
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  return <Badge tone={OUTCOME_TONES[outcome]}>{useSay()(`outcome-${outcome}`)}</Badge>;
}
