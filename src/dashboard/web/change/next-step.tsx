import type { NextStep as Step } from '../../views.ts';
import { Command } from '../parts/command.tsx';
import { Fold } from '../parts/fold.tsx';
import { Inline } from '../parts/inline.tsx';
import { useSay } from '../words.ts';

export function NextStep({ next: { question, summary, details, options, command } }: { next: Step }) {
  const say = useSay();
  const title = say(options.length ? 'your-decision' : 'next-step');
  return (
    <section class={`panel padded stack tight flagged ${options.length ? 'warn' : 'accent'}`} aria-label={title}>
      <h2 class="toned">{title}</h2>
      <p class="lines">
        <Inline text={question ?? summary} />
      </p>
      {details.length > 0 && (
        <div class="panel">
          <Fold
            key={question}
            summary={say(options.length ? 'step-shown' : 'step-told')}
            startsOpen={options.length > 0}
          >
            <p class="inset lines small">
              <Inline text={details.join('\n')} />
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
    </section>
  );
}
