import type { Freshness, VerdictView } from '../../views.ts';
import { Badge, OutcomeBadge } from '../parts/badge.tsx';
import { Bullets, Inline, withoutLabel } from '../parts/inline.tsx';
import { More } from '../parts/more.tsx';
import { Fact, Section } from '../parts/section.tsx';
import { Await } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { ASSURANCE_TONES, FRESHNESS_TONES } from '../tones.ts';
import { useSay } from '../words.ts';
import type { TabProps } from './tab.ts';

export function FreshnessBadge({ freshness: { state } }: { freshness: Pick<Freshness, 'state'> }) {
  const say = useSay();
  return state === 'none' ? null : <Badge tone={FRESHNESS_TONES[state]}>{say(state)}</Badge>;
}

/** What was decided, on whose word, and whether it is still about the files as they are. */
export function Verdict({ change: { card, verdict }, evidence }: TabProps) {
  const say = useSay();
  const isAhead =
    card.counts.pending === card.counts.total && card.status !== 'archived' && card.status !== 'cancelled';
  return (
    <Section boxed title={say('evidence')}>
      {verdict ? (
        <dl class="facts roomy">
          <Fact name={say('verdict')}>
            <p class="row">
              <OutcomeBadge outcome={verdict.verdict} />
              <Time at={verdict.at} />
            </p>
            <Inline text={verdict.summary} />
          </Fact>
          <Fact name={say('vouched')}>
            <Voucher verdict={verdict} />
          </Fact>
          <Fact name={say('still-holds')}>
            <Await loaded={evidence} missing={say('unknown-help')}>
              {({ freshness }) => <Currency freshness={freshness} />}
            </Await>
          </Fact>
          <Fact name={say('risks')}>{verdict.risks.length > 0 && <Bullets texts={verdict.risks} />}</Fact>
        </dl>
      ) : (
        <p class="muted">{say(isAhead ? 'no-verdict' : 'verdict-unrecorded')}</p>
      )}
    </Section>
  );
}

function Voucher({ verdict: { verdict, assurance, vouched, accepted } }: { verdict: VerdictView }) {
  const say = useSay();
  return (
    <>
      <Badge tone={ASSURANCE_TONES[assurance]}>{say(`by-${assurance}`)}</Badge>
      <p class="sentence">{withoutLabel(vouched, assurance)}</p>
      {assurance === 'skill-coordinated' && verdict === 'pass' && <p>{say(accepted ? 'accepted' : 'not-accepted')}</p>}
    </>
  );
}

function Currency({ freshness }: { freshness: Freshness }) {
  const say = useSay();
  const { state, files, requirements } = freshness;
  const moved = [...requirements, ...files];
  if (state === 'none') return <p>{say('unknown-help')}</p>;
  return (
    <>
      <FreshnessBadge freshness={freshness} />
      <p>{say(state === 'stale' && !moved.length ? 'stale-upstream' : `${state}-help`)}</p>
      <More entries={moved} step={10}>
        {(shown) => <Bullets texts={shown} />}
      </More>
    </>
  );
}
