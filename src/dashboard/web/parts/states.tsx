import type { ComponentChildren } from 'preact';
import type { Problem } from '../../views.ts';
import type { Loaded } from '../load.ts';
import type { Tone } from '../tones.ts';
import { useSay, type Word } from '../words.ts';
import { Inline } from './inline.tsx';
import { More } from './more.tsx';

/** The things that can be missing: those with a word for their absence, and advice to go with it. */
type Absent<Each = Word> = Each extends `no-${infer Thing}-help` ? Thing : never;

export function Empty({ of, children }: { of: Absent; children?: ComponentChildren }) {
  const say = useSay();
  return (
    <div class="empty">
      <h2>{say(`no-${of}`)}</h2>
      <p class="muted">
        <Inline text={say(`no-${of}-help`)} />
      </p>
      {children}
    </div>
  );
}

interface AwaitProps<View> {
  loaded: Loaded<View>;
  missing?: ComponentChildren;
  children: (view: View) => ComponentChildren;
}

export function Await<View>({ loaded: { view, error }, missing, children }: AwaitProps<View>) {
  const say = useSay();
  return (
    <>
      {error && (
        <p class="notice bad">
          <strong>{say('load-failed')}</strong> {error}
        </p>
      )}
      {view === undefined && !error && (
        <p class="muted" aria-busy="true">
          {say('loading')}
        </p>
      )}
      {view === null && missing}
      {view !== null && view !== undefined && children(view)}
    </>
  );
}

export function placeOf({ path, line }: Pick<Problem, 'path' | 'line'>): string {
  return path && line ? `${path}:${line}` : (path ?? '');
}

export function Problems({ problems, tone = 'bad' }: { problems: Problem[]; tone?: Tone }) {
  const say = useSay();
  return problems.length ? (
    <div class={`notice stack tight ${tone}`}>
      <h2>{say('problems')}</h2>
      <More entries={problems} step={3}>
        {(shown) =>
          shown.map((problem, index) => (
            <p key={index} class="lines">
              {problem.path && (
                <code>
                  {placeOf(problem)}
                  {'\n'}
                </code>
              )}
              <Inline text={problem.text} />
            </p>
          ))
        }
      </More>
    </div>
  ) : null;
}
