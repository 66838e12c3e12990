import { useContext } from 'preact/hooks';
import type { BoardView, Card, WorkflowView } from '../../views.ts';
import { Revisions } from '../live.ts';
import { useLoaded } from '../load.ts';
import { Command } from '../parts/command.tsx';
import { matches, Search } from '../parts/search.tsx';
import { Section } from '../parts/section.tsx';
import { Empty, Problems } from '../parts/states.tsx';
import { Count } from '../parts/tabs.tsx';
import type { Route } from '../route.ts';
import { readStale } from '../source.ts';
import { hasState, isUnmanaged, needsUser } from '../standing.ts';
import { useSay } from '../words.ts';
import { ArchiveMatches } from './archive.tsx';
import { CardRow, ColumnCard } from './card.tsx';

export function Board({ board, query }: { board: BoardView; query: Route['query'] }) {
  const say = useSay();
  const { workflows } = board;
  // Asked for once the board is drawn, since it takes snapshots.
  const stale = useLoaded(readStale, [useContext(Revisions).evidence]).view ?? [];
  const search = query.q ?? '';
  const cards = board.changes.filter((card) =>
    matches(search, [
      card.name,
      card.title,
      card.workflow,
      card.phase,
      card.waitsFor,
      say(`status-${card.status}`),
      card.worktree?.name,
      card.worktree?.branch,
    ]),
  );
  const broken = cards.filter(({ status }) => status === 'broken');
  const managed = cards.filter(hasState);

  const group = (title: string, members: Card[], help?: string) =>
    members.length > 0 && (
      <Section title={title} count={members.length}>
        {help && <p class="muted small">{help}</p>}
        <ul class="panel rows clipped">
          {members.map((card) => (
            <CardRow key={card.id} card={card} workflows={workflows} isStale={stale.includes(card.id)} />
          ))}
        </ul>
      </Section>
    );

  return (
    <div class="stack loose">
      <div class="row spread">
        <h1>{say('board')}</h1>
        <Search label={say('search-changes')} value={search} />
      </div>
      <Problems problems={board.problems} />
      {group(say('awaiting'), cards.filter(needsUser))}
      {group(say('broken'), broken)}
      {workflows.map((workflow) => (
        <Columns
          key={workflow.id}
          workflow={workflow}
          stale={stale}
          cards={managed.filter((card) => card.workflow === workflow.id)}
        />
      ))}
      {group(say('unmanaged'), cards.filter(isUnmanaged), say('unmanaged-help'))}
      {!cards.length && search && (
        <p class="muted" role="status">
          {say('no-open-match')}
        </p>
      )}
      {!cards.length && !search && (
        <Empty of="changes">
          <Command text="comet new my-change" />
        </Empty>
      )}
      {search && <ArchiveMatches search={search} workflows={workflows} />}
    </div>
  );
}

function Columns({ workflow, cards, stale }: { workflow: WorkflowView; cards: Card[]; stale: string[] }) {
  if (!cards.length) return null;
  // A phase that the workflow does not list gets a column too, so that no change is hidden.
  const phases = [...new Set([...workflow.phases, ...cards.map(({ phase }) => phase)])];
  return (
    <Section title={workflow.title} count={cards.length}>
      <div class="columns">
        {phases.map((phase) => {
          const members = cards.filter((card) => card.phase === phase);
          return (
            <div key={phase} class={`column stack tight ${members.length ? '' : 'vacant'}`}>
              <h3>
                {phase ?? '—'}
                <Count of={members.length} />
              </h3>
              <ul class="stack tight">
                {members.map((card) => (
                  <ColumnCard key={card.id} card={card} isStale={stale.includes(card.id)} />
                ))}
              </ul>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
