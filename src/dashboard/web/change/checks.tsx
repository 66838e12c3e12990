import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { CheckView, FileRef } from '../../views.ts';
import { Revisions } from '../live.ts';
import { useLoaded } from '../load.ts';
import { Badge } from '../parts/badge.tsx';
import { Command } from '../parts/command.tsx';
import { Fold } from '../parts/fold.tsx';
import { Bullets } from '../parts/inline.tsx';
import { Await, Empty } from '../parts/states.tsx';
import { refine } from '../route.ts';
import { artifactUrl, exported, readLog } from '../source.ts';
import { checkTone } from '../tones.ts';
import { isWord, useSay } from '../words.ts';
import type { TabProps } from './tab.ts';

const FEW = 3;

export function CheckBadge({ check }: { check: CheckView }) {
  const say = useSay();
  const word = `check-${check.status}`;
  return <Badge tone={checkTone(check)}>{isWord(word) ? say(word) : check.status}</Badge>;
}

export function Checks({ change: { checks }, query }: TabProps) {
  const say = useSay();
  if (!checks.length) return <Empty of="checks" />;
  return (
    <ul class="panel rows">
      {checks.map((check) => {
        const { id, exitCode, durationMs, artifacts } = check;
        const measures = [
          exitCode && say('exit-code', { code: exitCode }),
          durationMs !== null && say('seconds', { seconds: (durationMs / 1000).toFixed(durationMs < 1000 ? 2 : 1) }),
        ];
        const summary = (
          <>
            <strong class="grow">{id}</strong>
            <span class="muted small">{measures.filter(Boolean).join(' · ')}</span>
            <CheckBadge check={check} />
          </>
        );
        const telling = checks.length <= FEW || checkTone(check) === 'bad' || artifacts.length > 0;
        return (
          <li key={id}>
            <Fold
              summary={summary}
              startsOpen={telling && !query.check}
              linked={id === query.check}
              onToggle={(open) => refine({ check: open ? id : null })}
            >
              <Run check={check} />
            </Fold>
          </li>
        );
      })}
    </ul>
  );
}

function Run({ check: { id, run, status, failing, caveats, log, artifacts } }: { check: CheckView }) {
  const say = useSay();
  return (
    <div class="inset stack tight">
      <Command text={run} />
      {caveats.length > 0 && (
        <div class="notice warn">
          <Bullets texts={caveats} />
        </div>
      )}
      {failing.length > 0 && (
        <div class="notice bad">
          <strong>{say('failing-tests')}</strong>
          <Bullets texts={failing} />
        </div>
      )}
      {log ? <Log id={id} log={log} /> : status !== 'pending' && <p class="muted small">{say('no-log')}</p>}
      {artifacts.length > 0 && (
        <div class="shots">
          {artifacts.map((artifact) => (
            <Artifact key={artifact.ref} id={id} artifact={artifact} />
          ))}
        </div>
      )}
    </div>
  );
}

function Artifact({ id, artifact: { name, ref, isImage } }: { id: string; artifact: CheckView['artifacts'][number] }) {
  const say = useSay();
  const url = artifactUrl(ref);
  return (
    <figure>
      {isImage && url && <img src={url} alt={say('screenshot', { id })} />}
      <figcaption class="small">
        {url && (
          <a href={url} target="_blank" rel="noreferrer" download={exported ? name : undefined}>
            {name}
          </a>
        )}
      </figcaption>
    </figure>
  );
}

function Log({ id, log }: { id: string; log: FileRef }) {
  const say = useSay();
  const loaded = useLoaded(() => readLog(log), [log, useContext(Revisions).views]);
  const box = useRef<HTMLElement>(null);
  // A run's outcome is at its end. Later updates leave the reader where they are.
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [Boolean(loaded.view)]);
  return (
    <Await loaded={loaded} missing={<p class="muted small">{say('no-log')}</p>}>
      {(text) =>
        text.trim() ? (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
          <section ref={box} class="log" tabIndex={0} aria-label={say('log-of', { id })}>
            <pre>{text}</pre>
          </section>
        ) : (
          <p class="muted small">{say('log-empty')}</p>
        )
      }
    </Await>
  );
}
