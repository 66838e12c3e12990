import type { ApprovalView, ChangeView } from '../../views.ts';
import { Badge, ResultBadge } from '../parts/badge.tsx';
import { Bullets, Inline } from '../parts/inline.tsx';
import { Section } from '../parts/section.tsx';
import { Empty } from '../parts/states.tsx';
import { Tally } from '../parts/tally.tsx';
import { Time } from '../parts/time.tsx';
import { exported } from '../source.ts';
import { hasState } from '../standing.ts';
import { useSay } from '../words.ts';
import { ItemText } from './acceptance.tsx';
import { CheckBadge } from './checks.tsx';
import { NextStep } from './next-step.tsx';
import type { TabProps } from './tab.ts';
import { Verdict } from './verdict.tsx';

const PREVIEW = 8;

export function Overview(props: TabProps) {
  const { card, next, handoff, approvals } = props.change;
  const isStale = props.evidence.view?.freshness.state === 'stale';
  const step = next && next.disposition !== 'done' && (
    <NextStep next={next} worktree={card.worktree?.name} isStale={isStale} />
  );
  // With no state to read, "no verdict" and "not run" would be guesses.
  if (!hasState(card)) return step || <Empty of="state" />;
  return (
    <div class="split">
      <div class="stack">
        {!exported && step}
        <Items {...props} />
        {handoff && <Handoff handoff={handoff} />}
        {/* An export's reader has no checkout to run the step in. */}
        {exported && step}
      </div>
      <div class="stack">
        <Verdict {...props} />
        <CheckResults {...props} />
        {approvals.length > 0 && <Approvals approvals={approvals} />}
      </div>
    </div>
  );
}

function Items({ change: { card, items }, to }: TabProps) {
  const say = useSay();
  const unmet = items.filter(({ result }) => result === 'failed' || result === 'blocked');
  const listed = [...unmet, ...items.filter((item) => !unmet.includes(item))];
  return (
    <Section boxed title={say('tab-acceptance')}>
      {!items.length && <p class="muted">{say('no-items-help')}</p>}
      <Tally counts={card.counts} />
      {listed.slice(0, PREVIEW).map((item) => (
        <div key={item.id} class="brief-row">
          <a class="item-id" href={to('acceptance', { item: item.id })}>
            {item.id}
          </a>
          <div class="grow">
            <p class="clamp">
              <ItemText item={item} />
            </p>
            {unmet.includes(item) && (
              <p class="clamp muted small">
                <Inline text={item.reason ?? ''} />
              </p>
            )}
          </div>
          <ResultBadge result={item.result} />
        </div>
      ))}
      {items.length > PREVIEW && <a href={to('acceptance')}>{say('all-matches', { count: items.length })}</a>}
    </Section>
  );
}

function CheckResults({ change: { checks }, to }: TabProps) {
  const say = useSay();
  return checks.length ? (
    <Section boxed title={say('tab-checks')}>
      {checks.map((check) => (
        <div key={check.id} class="brief-row">
          <a href={to('checks', { check: check.id })}>{check.id}</a>
          <code class="grow clamp muted">{check.run}</code>
          <CheckBadge check={check} />
        </div>
      ))}
    </Section>
  ) : null;
}

function Handoff({ handoff: { summary, limits, flags } }: { handoff: NonNullable<ChangeView['handoff']> }) {
  const say = useSay();
  return (
    <Section boxed title={say('handoff')}>
      <p class="lines">
        <Inline text={summary} />
      </p>
      {limits.length > 0 && (
        <>
          <h3>{say('limits')}</h3>
          <Bullets texts={limits} />
        </>
      )}
      {flags.length > 0 && (
        <div class="notice warn">
          <strong>{say('flags')}</strong>
          <Bullets texts={flags} />
        </div>
      )}
    </Section>
  );
}

function Approvals({ approvals }: { approvals: ApprovalView[] }) {
  const say = useSay();
  return (
    <Section boxed title={say('approvals')}>
      {approvals.map(({ question, choice, provenance, at }, index) => (
        <div key={index} class="row">
          <code>
            {question} → {choice}
          </code>
          <Badge tone={provenance === 'agent-reported' ? 'warn' : 'neutral'}>{say(`provenance-${provenance}`)}</Badge>
          <Time at={at} />
        </div>
      ))}
    </Section>
  );
}
