const PATHS = {
  comet: 'M8.5 10.5a3 3 0 1 1-6 0 3 3 0 0 1 6 0M9.5 6.5 14 2M6.5 5 9 2.5M11 9.5 13.5 7',
  good: 'm3 8.5 3.5 3.5L13 4.5',
  bad: 'm4 4 8 8m0-8-8 8',
  warn: 'M8 3v6m0 3.5v.5',
  branch: 'M4.5 2v12m7-10v1c0 4-7 2-7 6',
  system: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 2v12m2-11.5v11M12 4v8',
  light: 'M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M8 1v1.5m0 11V15M1 8h1.5m11 0H15M3 3l1 1m8 8 1 1M3 13l1-1m8-8 1-1',
  dark: 'M13.5 9.5A6 6 0 1 1 6.5 2.5a5.5 5.5 0 0 0 7 7',
};

/** Decoration: words beside it always say the same. */
export function Icon({ name, size = 14 }: { name: keyof typeof PATHS; size?: number }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" width={size} height={size} aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
