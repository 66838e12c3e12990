import { useContext } from 'preact/hooks';
import { type ReportEntry, URLS } from '../../api.ts';
import { Revisions } from '../live.ts';
import { useLoaded } from '../load.ts';
import { Badge } from '../parts/badge.tsx';
import { Inline } from '../parts/inline.tsx';
import { More } from '../parts/more.tsx';
import { Await, Empty } from '../parts/states.tsx';
import { Ago } from '../parts/time.tsx';
import { readReports } from '../source.ts';
import { useSay } from '../words.ts';

export function Reports() {
  const reports = useLoaded(readReports, [useContext(Revisions).views]);
  return (
    <div class="stack">
      <h1>{useSay()('reports')}</h1>
      <Await loaded={reports}>
        {(entries) =>
          entries.length ? (
            <More entries={entries} step={50}>
              {(shown) => (
                <ul class="panel rows">
                  {shown.map((entry) => (
                    <Report key={entry.id} {...entry} />
                  ))}
                </ul>
              )}
            </More>
          ) : (
            <Empty of="reports" />
          )
        }
      </Await>
    </div>
  );
}

function Report({ id, hasPage, summary }: ReportEntry) {
  const say = useSay();
  const title = summary?.name ?? id;
  const errors = summary?.treatments.reduce((total, treatment) => total + treatment.errors, 0);
  return (
    <li class="entry">
      <div class="stack tight">
        {hasPage ? (
          <a class="title" href={URLS.report(id)} target="_blank" rel="noreferrer">
            {title}
          </a>
        ) : (
          <strong>{title}</strong>
        )}
        <span class="row muted small">
          {summary?.treatments.map((treatment) => (
            <Badge key={treatment.name}>{say('treatment-passed', treatment)}</Badge>
          ))}
          {errors ? <Badge tone="warn">{say('run-errors', { count: errors })}</Badge> : null}
          {!hasPage && (
            <span>
              <Inline text={say('report-without-page')} />
            </span>
          )}
        </span>
      </div>
      {summary && (
        <span class="row muted small">
          <code>{id}</code>
          <span>{summary.agent}</span>
          <Ago at={summary.writtenAt} />
        </span>
      )}
    </li>
  );
}
