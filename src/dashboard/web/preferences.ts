import { useState } from 'preact/hooks';

/** A browser may deny storage, above all to an exported file. The choice then lasts as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** One of a few choices, remembered by the browser, and a function that moves on to the next. */
export function usePreference<Choice extends string>(
  name: string,
  choices: readonly Choice[],
  usual: Choice,
): [Choice, () => void] {
  const key = `comet-${name}`;
  const [stored, setStored] = useState(() => withStorage((storage) => storage.getItem(key)));
  const choice = choices.find((each) => each === stored) ?? usual;
  const advance = () => {
    const next = choices[(choices.indexOf(choice) + 1) % choices.length] ?? usual;
    withStorage((storage) => storage.setItem(key, next));
    setStored(next);
  };
  return [choice, advance];
}
