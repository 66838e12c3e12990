import { useContext } from 'preact/hooks';
import type { ArchiveEntry, BoardView, WorkflowView } from '../../views.ts';
import { Revisions } from '../live.ts';
import { useLoaded } from '../load.ts';
import { StatusBadge } from '../parts/badge.tsx';
import { Search } from '../parts/search.tsx';
import { Section } from '../parts/section.tsx';
import { Await, Empty } from '../parts/states.tsx';
import { changeLink, link, type Route } from '../route.ts';
import { readArchive } from '../source.ts';
import { useSay } from '../words.ts';
import { workflowTitle } from './card.tsx';

const PAGE = 50;
const PREVIEW = 8;

function useArchive(search: string, offset: number, limit: number) {
  return useLoaded(() => readArchive({ search, offset, limit }), [search, offset, useContext(Revisions).views]);
}

export function Archive({ board, query }: { board: BoardView; query: Route['query'] }) {
  const say = useSay();
  const search = query.q ?? '';
  const page = Math.max(1, Number.parseInt(query.page ?? '', 10) || 1);
  const archive = useArchive(search, (page - 1) * PAGE, PAGE);
  const turned = (to: number) => link(['archive'], { q: search, page: to });
  return (
    <div class="stack">
      <div class="row spread">
        <h1>{say('archive')}</h1>
        <Search label={say('search-archive')} value={search} />
      </div>
      <Await loaded={archive}>
        {({ entries, offset, total }) =>
          total ? (
            <>
              <nav class="row" aria-label={say('pages')}>
                <span class="grow muted small" role="status">
                  {entries.length > 0 && say('range', { from: offset + 1, to: offset + entries.length, total })}
                </span>
                {page > 1 && (
                  <a class="button" href={turned(Math.min(page - 1, Math.ceil(total / PAGE)))}>
                    {say('newer')}
                  </a>
                )}
                {offset + PAGE < total && (
                  <a class="button" href={turned(page + 1)}>
                    {say('older')}
                  </a>
                )}
              </nav>
              <Entries entries={entries} workflows={board.workflows} />
            </>
          ) : (
            <Empty of={search ? 'match' : 'archive'} />
          )
        }
      </Await>
    </div>
  );
}

/** What a search of the board also finds in the archive. */
export function ArchiveMatches({ search, workflows }: { search: string; workflows: WorkflowView[] }) {
  const say = useSay();
  const { view } = useArchive(search, 0, PREVIEW);
  return view?.total ? (
    <Section title={say('in-archive')} count={view.total}>
      <Entries entries={view.entries} workflows={workflows} />
      {view.total > PREVIEW && (
        <a href={link(['archive'], { q: search })}>{say('all-matches', { count: view.total })}</a>
      )}
    </Section>
  ) : null;
}

function Entries({ entries, workflows }: { entries: ArchiveEntry[]; workflows: WorkflowView[] }) {
  return (
    <ul class="panel rows">
      {entries.map(({ id, name, workflow, date, status }) => (
        <li key={id} class="entry">
          <a class="title" href={changeLink(id)}>
            {name}
          </a>
          <span class="row muted small">
            {status === 'cancelled' && <StatusBadge status={status} />}
            <span>{workflowTitle(workflows, workflow)}</span>
            {date && <time>{date}</time>}
          </span>
        </li>
      ))}
    </ul>
  );
}
