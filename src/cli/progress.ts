import { type Language, say } from '../../content/index.ts';
import type { Message } from '../engine/finding.ts';
import { write } from './streams.ts';

const BAR_WIDTH = 20;
const REDRAW_MS = 200;
// Some hosts cancel a command that stays silent for too long.
const SIGN_OF_LIFE_MS = 30_000;

export function showProgress(
  language: Language,
  work: Message,
  expectedMs: number | undefined,
  terminal: boolean,
): () => void {
  const label = say(language, work);
  return drawProgress(terminal, (elapsed) => ({
    label,
    share: expectedMs ? Math.min(elapsed / expectedMs, 0.95) : (elapsed / 4000) % 1,
  }));
}

/** A bar at a terminal, and elsewhere a line now and then, until the returned function is called. */
export function drawProgress(
  terminal: boolean,
  now: (elapsedMs: number) => { label: string; share: number },
): () => void {
  const started = Date.now();
  const draw = (): void => {
    const elapsed = Date.now() - started;
    const { label, share } = now(elapsed);
    const line = `${label} ${Math.round(elapsed / 1000)}s`;
    write(
      2,
      terminal ? `\r\x1b[K[${'#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH)}] ${line}` : `${line}\n`,
    );
  };
  const timer = setInterval(draw, terminal ? REDRAW_MS : SIGN_OF_LIFE_MS);
  return () => {
    clearInterval(timer);
    if (terminal) write(2, '\r\x1b[K');
  };
}
