/** Stands for any text that only running the command would give. No real argument can hold it. */
export const UNKNOWN = '\0';

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export const hasAny = (text: string, characters: string): boolean =>
  characters.split('').some((each) => text.includes(each));

/** What a stream or file holds. Most of it is never looked at, so it is worked out on demand. */
export type Text = () => string;

export const unknownText: Text = () => UNKNOWN;

/** Works the text out once. Text that depends on itself, as in `cat a > a`, is unknown. */
export function once(text: Text): Text {
  let value: string | undefined;
  return () => {
    if (value === undefined) {
      value = UNKNOWN;
      value = text();
    }
    return value;
  };
}

export function linesOf(text: string, separator = '\n'): string[] {
  const lines = text.split(separator);
  return lines.at(-1) ? lines : lines.slice(0, -1);
}

export const asLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
