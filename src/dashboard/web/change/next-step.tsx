import type { NextStep as Step } from '../../views.ts';
import { Command } from '../parts/command.tsx';
import { Fold } from '../parts/fold.tsx';
import { Inline } from '../parts/inline.tsx';
import { useSay } from '../words.ts';

/** Characters of detail that leave the answers in view. */
const SHORT = 800;

interface Props {
  next: Step;
  worktree: string | undefined;
  isStale: boolean;
}

export function NextStep({ next: { question, summary, details, options, command }, worktree, isStale }: Props) {
  const say = useSay();
  const text = details.join('\n');
  const title = say(options.length ? 'your-decision' : 'next-step');
  return (
    <section class={`panel padded stack tight flagged ${options.length ? 'warn' : 'accent'}`} aria-label={title}>
      <h2 class="toned">{title}</h2>
      <p class="lines">
        <Inline text={question ?? summary} />
      </p>
      {isStale && options.length > 0 && <p class="notice bad">{say('stale-question')}</p>}
      {details.length > 0 && (
        <div class="panel">
          <Fold
            key={question}
            summary={say(options.length ? 'step-shown' : 'step-told')}
            startsOpen={options.length > 0 && text.length < SHORT}
          >
            <p class="inset lines small">
              <Inline text={text} />
            </p>
          </Fold>
        </div>
      )}
      {options.map((option) => (
        <div key={option.id}>
          <p class="small">{option.label}</p>
          <Command text={option.command} />
        </div>
      ))}
      {command && !options.length && <Command text={command} />}
      {worktree && <p class="muted small">{say('run-in', { name: worktree })}</p>}
    </section>
  );
}
