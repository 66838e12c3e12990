import { useLayoutEffect, useRef } from 'preact/hooks';
import { refine } from '../route.ts';

export function matches(search: string, fields: (string | null | undefined)[]): boolean {
  const text = fields.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** Keeps its text in the address, as `q`. The slash key leads to it. */
export function Search({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === input.current) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener('keydown', focus);
    return () => removeEventListener('keydown', focus);
  }, []);
  return (
    <input
      ref={input}
      class="search"
      type="search"
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={`${label}  ( / )`}
      value={value}
      onInput={({ currentTarget }) => refine({ q: currentTarget.value, page: null })}
    />
  );
}
