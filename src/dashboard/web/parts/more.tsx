import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useSay } from '../words.ts';

interface Props<Entry> {
  entries: Entry[];
  step: number;
  children: (shown: Entry[]) => ComponentChildren;
}

/** Draws a long list a part at a time. */
export function More<Entry>({ entries, step, children }: Props<Entry>) {
  const say = useSay();
  const [limit, setLimit] = useState(step);
  const count = Math.min(step, entries.length - limit);
  return (
    <>
      {children(entries.slice(0, limit))}
      {count > 0 && (
        <button type="button" class="button more" onClick={() => setLimit(limit + step)}>
          {say('show-more', { count })}
        </button>
      )}
    </>
  );
}
