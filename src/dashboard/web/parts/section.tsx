import type { ComponentChildren } from 'preact';
import { Count } from './tabs.tsx';

interface Props {
  title: string;
  count?: number;
  boxed?: boolean;
  children: ComponentChildren;
}

export function Section({ title, count, boxed, children }: Props) {
  return (
    <section class={`stack tight ${boxed ? 'panel padded' : ''}`} aria-label={title}>
      <h2>
        {title}
        <Count of={count} />
      </h2>
      {children}
    </section>
  );
}

/** One entry of a `<dl class="facts">`, left out when it has nothing to say. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd class="lines">{children}</dd>
    </>
  ) : null;
}
