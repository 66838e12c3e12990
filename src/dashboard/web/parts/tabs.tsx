import { useLayoutEffect, useRef } from 'preact/hooks';

export interface Tab {
  href: string;
  label: string;
  count?: number;
  current: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const strip = useRef<HTMLElement>(null);
  // On a narrow screen the strip scrolls, and a link may lead to a tab beyond its edge.
  useLayoutEffect(() => {
    const tab = strip.current?.querySelector<HTMLElement>('[aria-current]');
    if (tab) strip.current?.scrollTo(tab.offsetLeft - (strip.current.clientWidth - tab.clientWidth) / 2, 0);
  }, [tabs.findIndex(({ current }) => current)]);
  return (
    <nav ref={strip} class="tabs" aria-label={label}>
      {tabs.map(({ href, label, count, current }) => (
        <a key={href} href={href} aria-current={current ? 'page' : undefined}>
          {label}
          <Count of={count} />
        </a>
      ))}
    </nav>
  );
}

export function Count({ of }: { of: number | undefined }) {
  return of ? <span class="count">{of}</span> : null;
}
