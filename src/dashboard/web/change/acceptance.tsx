import type { ItemResult, ItemView } from '../../views.ts';
import { Badge, OutcomeBadge, ResultBadge } from '../parts/badge.tsx';
import { Fold } from '../parts/fold.tsx';
import { Inline, withoutLabel } from '../parts/inline.tsx';
import { matches, Search } from '../parts/search.tsx';
import { Fact } from '../parts/section.tsx';
import { Empty, placeOf } from '../parts/states.tsx';
import { Count } from '../parts/tabs.tsx';
import { Time } from '../parts/time.tsx';
import { refine } from '../route.ts';
import { useSay } from '../words.ts';
import type { TabProps } from './tab.ts';

const RESULTS: ItemResult[] = ['failed', 'blocked', 'unverified', 'waived', 'pending', 'passed'];

/** A scenario comes as one line, so its steps are marked. */
export function ItemText({ item }: { item: ItemView }) {
  const text = withoutLabel(item.text, item.id);
  return (
    <>
      {text.split(/(?<=^|\s)(GIVEN|WHEN|THEN|AND)(?=\s)/).map((part, index) =>
        index % 2 ? (
          <span key={index} class="keyword">
            {part}
          </span>
        ) : (
          <Inline key={index} text={part} />
        ),
      )}
    </>
  );
}

export function Acceptance({ change: { items, documents }, query, to }: TabProps) {
  const say = useSay();
  if (!items.length) return <Empty of="items" />;
  const search = query.q ?? '';
  const found = items.filter(({ id, text, reason, source }) => matches(search, [id, text, reason, source.label]));
  const having = (result: string | undefined) => found.filter((item) => !result || item.result === result);
  const filters = RESULTS.filter((result) => result === query.result || items.some((item) => item.result === result));
  const shown = having(query.result);
  const sourceLink = ({ path, line }: ItemView['source']) => {
    const doc = documents.find((each) => each.path === path)?.name;
    return doc && to('documents', { doc, line: line?.toString() });
  };

  return (
    <>
      <div class="row spread">
        <div class="row">
          {[undefined, ...filters].map((result) => (
            <button
              key={result ?? 'all'}
              type="button"
              class="button"
              aria-pressed={result === query.result}
              onClick={() => refine({ result })}
            >
              {say(result ? `result-${result}` : 'all')} <Count of={having(result).length} />
            </button>
          ))}
        </div>
        <Search label={say('search-items')} value={search} />
      </div>
      {shown.length ? (
        <ul class="panel rows" aria-label={say('tab-acceptance')}>
          {shown.map((item) => (
            <li key={item.id}>
              <Fold
                summary={<Summary item={item} />}
                linked={item.id === query.item}
                onToggle={(open) => refine({ item: open ? item.id : null })}
              >
                <Trace item={item} href={sourceLink(item.source)} />
              </Fold>
            </li>
          ))}
        </ul>
      ) : (
        <Empty of="match" />
      )}
    </>
  );
}

function Summary({ item }: { item: ItemView }) {
  const say = useSay();
  return (
    <>
      <code class="item-id muted">{item.id}</code>
      <span class="grow">
        <ItemText item={item} /> {item.role && <Badge>{say(`role-${item.role}`)}</Badge>}{' '}
        {item.rounds.length > 0 && <Badge>{say('unresolved-before', { count: item.rounds.length })}</Badge>}
        {item.reason && (
          <span class="clamp muted small when-shut">
            <Inline text={item.reason} />
          </span>
        )}
      </span>
      <ResultBadge result={item.result} />
    </>
  );
}

function Trace({ item, href }: { item: ItemView; href: string | undefined }) {
  const say = useSay();
  const place = placeOf(item.source) || item.source.label;
  return (
    <dl class="inset facts">
      <Fact name={say('source')}>{href ? <a href={href}>{place}</a> : place}</Fact>
      <Fact name={say('judged-by')}>{item.by && say(`judge-${item.by}`)}</Fact>
      <Fact name={say('reason')}>{item.reason && <Inline text={item.reason} />}</Fact>
      <Fact name={say('builder-note')}>{item.note && <Inline text={item.note} />}</Fact>
      <Fact name={say('earlier-rounds')}>
        {item.rounds.length > 0 && (
          <ol class="stack tight">
            {item.rounds.map(({ round, outcome, reason, at }) => (
              <li key={round}>
                <p class="row">
                  {say('round', { round })}
                  <OutcomeBadge outcome={outcome} />
                  <Time at={at} />
                </p>
                <Inline text={reason} />
              </li>
            ))}
          </ol>
        )}
      </Fact>
    </dl>
  );
}
