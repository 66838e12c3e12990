import readline from 'node:readline';
import { write } from '../streams.ts';
import { clackPrompter } from './clack-prompter.ts';
import { plainPrompter } from './plain-prompter.ts';
import type { Prompter } from './prompter.ts';

/** The best prompter that this terminal can show, for as long as `use` takes. */
export async function atTerminal<Result>(use: (prompter: Prompter) => Promise<Result>): Promise<Result> {
  const { TERM, FLOW_COMET_FORCE_READLINE } = process.env;
  // A terminal that reports no width would get one character a line.
  if (TERM !== 'dumb' && FLOW_COMET_FORCE_READLINE !== '1' && process.stdout.columns && hasRawMode())
    return use(clackPrompter());
  const reader = readline.createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  const close = (): void => reader.close();
  process.once('SIGINT', close);
  try {
    return await use(
      plainPrompter(
        async () => (await lines.next()).value ?? null,
        (text) => write(1, text),
      ),
    );
  } finally {
    process.off('SIGINT', close);
    close();
  }
}

function hasRawMode(): boolean {
  try {
    process.stdin.setRawMode(true).setRawMode(false);
    return true;
  } catch {
    return false;
  }
}
