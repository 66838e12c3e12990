import { useLayoutEffect, useState } from 'preact/hooks';

// The page's place is in the hash, as `#/change/<id>/<tab>?item=A3`, so that links work in an exported file too.

type Query = Record<string, string | number | null | undefined>;

export interface Route {
  path: string[];
  query: Partial<Record<string, string>>;
}

function current(): Route {
  const [path = '', ...query] = location.hash.slice(1).split('?');
  return { path: path.split('/').filter(Boolean), query: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

/** The path's parts must be safe in a URL as they are. */
export function link(path: string[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  return `#/${path.join('/')}${given.length ? `?${new URLSearchParams(given)}` : ''}`;
}

export function changeLink(id: string, tab?: string, query?: Query): string {
  return link(tab ? ['change', id, tab] : ['change', id], query);
}

/** Puts a filter in the address without a step in the history. */
export function refine(changes: Query): void {
  const { path, query } = current();
  history.replaceState(null, '', link(path, { ...query, ...changes }));
  dispatchEvent(new Event('hashchange'));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = () => setRoute(current());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
