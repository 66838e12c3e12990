export interface Choice<Value extends string> {
  value: Value;
  label: string;
  hint?: string;
}

export interface Question<Value extends string> {
  text: string;
  choices: Choice<Value>[];
  /** What Enter alone answers. */
  chosen: Value[];
  /** How to answer, in the user's language. Each kind of terminal shows its own. */
  help: { keys: string; numbers: string };
}

/** A way to put questions at a terminal. A question that the user breaks off rejects with the code ECANCELED. */
export interface Prompter {
  begin(title: string): void;
  note(title: string, lines: string[]): void;
  one<Value extends string>(question: Question<Value>): Promise<Value>;
  many<Value extends string>(question: Question<Value>): Promise<Value[]>;
  end(text: string): void;
}

export function cancellation(): Error {
  return Object.assign(new Error('cancelled'), { code: 'ECANCELED' });
}
