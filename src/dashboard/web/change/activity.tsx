import type { RefusedWrite, RoundView, TimelineEntry } from '../../views.ts';
import { OutcomeBadge } from '../parts/badge.tsx';
import { Bullets, Inline } from '../parts/inline.tsx';
import { More } from '../parts/more.tsx';
import { Section } from '../parts/section.tsx';
import { Time } from '../parts/time.tsx';
import { refine } from '../route.ts';
import { isWord, useSay } from '../words.ts';
import type { TabProps } from './tab.ts';

export function Activity({ change: { timeline, rounds, refusedWrites }, query }: TabProps) {
  return (
    <div class="split">
      <Timeline timeline={timeline} withEvents={Boolean(query.events)} />
      <div class="stack">
        <Refused refused={refusedWrites} />
        {rounds.length > 0 && <Rounds rounds={rounds} />}
      </div>
    </div>
  );
}

function Timeline({ timeline, withEvents }: { timeline: TimelineEntry[]; withEvents: boolean }) {
  const say = useSay();
  const entries = [...timeline.entries()].filter(([, { kind }]) => withEvents || kind !== 'event').reverse();
  return (
    <Section title={say('timeline')}>
      {entries.length ? (
        <More entries={entries} step={100}>
          {(shown) => (
            <ol class="panel rows">
              {shown.map(([index, { at, kind, label, detail }]) => {
                const outcome = `outcome-${label}`;
                return (
                  <li key={index} class="moment">
                    <Time at={at} />
                    <div>
                      {kind !== 'event' && <strong>{say(`moment-${kind}`)} </strong>}
                      {kind === 'round' && isWord(outcome) ? say(outcome) : label !== kind && <code>{label}</code>}
                      <p class="lines muted small">
                        <Inline text={detail} />
                      </p>
                    </div>
                  </li>
                );
              })}
            </ol>
          )}
        </More>
      ) : (
        <p class="panel padded muted">{say('no-timeline')}</p>
      )}
      {timeline.some(({ kind }) => kind === 'event') && (
        <button
          type="button"
          class="button more"
          aria-pressed={withEvents}
          onClick={() => refine({ events: withEvents ? null : 'all' })}
        >
          {say('all-events')}
        </button>
      )}
    </Section>
  );
}

function Refused({ refused }: { refused: RefusedWrite[] }) {
  const say = useSay();
  return (
    <Section title={say('refused')} count={refused.length}>
      {refused.length ? (
        <More entries={refused} step={20}>
          {(shown) => (
            <ul class="panel rows">
              {shown.map(({ at, path, phase, reason }) => (
                <li key={`${at} ${path}`}>
                  <p class="row">
                    <code class="grow bad toned">{path}</code>
                    <span class="muted small">{phase}</span>
                    <Time at={at} />
                  </p>
                  <p class="lines small">
                    <Inline text={reason} />
                  </p>
                </li>
              ))}
            </ul>
          )}
        </More>
      ) : (
        <p class="panel padded muted">{say('no-refused')}</p>
      )}
    </Section>
  );
}

function Rounds({ rounds }: { rounds: RoundView[] }) {
  const say = useSay();
  return (
    <Section title={say('rounds')} count={rounds.length}>
      <ol class="panel rows">
        {rounds.toReversed().map(({ round, outcome, summary, unresolved, at }) => (
          <li key={round} class="stack tight">
            <p class="row">
              <strong class="grow">{say('round', { round })}</strong>
              <OutcomeBadge outcome={outcome} />
              <Time at={at} />
            </p>
            {summary && (
              <p class="lines small">
                <Inline text={summary} />
              </p>
            )}
            <More entries={unresolved.map(({ id, reason }) => `${id}: ${reason}`)} step={5}>
              {(shown) =>
                shown.length > 0 && (
                  <div class="muted small">
                    <Bullets texts={shown} />
                  </div>
                )
              }
            </More>
          </li>
        ))}
      </ol>
    </Section>
  );
}
