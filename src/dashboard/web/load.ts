import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Loaded<View> {
  /** Undefined until the first answer, and null when there is no such thing. */
  view?: View | null;
  error?: string;
}

/**
 * Reads again whenever an input changes, and keeps the last view meanwhile and after a failure, so that nothing on the
 * page is torn down. One read runs at a time: a burst of updates costs one more, and answers cannot overtake.
 */
export function useLoaded<View>(read: () => Promise<View | null>, inputs: unknown[]): Loaded<View> {
  const [loaded, setLoaded] = useState<Loaded<View>>({});
  const queue = useRef({ last: Promise.resolve(), read }).current;

  useLayoutEffect(() => {
    queue.read = read;
    queue.last = queue.last.then(async () => {
      if (queue.read !== read) return;
      try {
        setLoaded({ view: await read() });
      } catch (error) {
        setLoaded(({ view }) => ({ view, error: error instanceof Error ? error.message : String(error) }));
      }
    });
  }, inputs);

  return loaded;
}
