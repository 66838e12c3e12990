import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Update, URLS } from '../api.ts';
import { exported } from './source.ts';

const RETRY_MS = 1000;

/** How often the server has said that each kind of view is stale. */
export const Revisions = createContext({ views: 0, evidence: 0 });

/** A browser allows six connections to a server, so a tab in the background gives up its stream. */
function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const follow = () => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);
  return visible;
}

export function useLive(change: string | undefined) {
  const [revisions, setRevisions] = useState({ views: 0, evidence: 0 });
  const [offline, setOffline] = useState(false);
  const visible = useVisible();

  useEffect(() => {
    if (exported || !visible) return undefined;
    let stream: EventSource;
    let retry: number | undefined;
    const connect = () => {
      stream = new EventSource(URLS.events(change));
      stream.onmessage = ({ data }) => {
        const { stale }: Update = JSON.parse(data);
        setOffline(false);
        setRevisions(({ views, evidence }) => ({ views: views + Number(stale === 'views'), evidence: evidence + 1 }));
      };
      // The browser's own retry ends for good after some failures.
      stream.onerror = () => {
        stream.close();
        setOffline(true);
        retry = window.setTimeout(connect, RETRY_MS);
      };
    };
    connect();
    return () => {
      stream.close();
      clearTimeout(retry);
    };
  }, [change, visible]);

  return { revisions, offline };
}
