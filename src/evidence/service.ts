import fs from 'node:fs';
import path from 'node:path';
import type { Service } from '../store/config-checks.ts';
import { runProgram } from '../store/run-program.ts';
import { answers, isListening, portOf } from './loopback.ts';

const DEFAULT_TIMEOUT_SECONDS = 60;
const POLL_MS = 100;
const FIRST_PATIENCE_MS = 2000;
const PORT_RELEASE_MS = 5000;

interface Options {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The absolute path of the file that takes the service's output. */
  log: string;
}

type Served<Result> = { value: Result } | { failure: 'taken' | 'exited' | 'not-ready' };

/** The latest call for each port. */
const turns = new Map<number, Promise<unknown>>();

/**
 * Runs `use` while the service is up, and leaves none of its processes behind.
 * Calls for one port take turns, so `use` must not ask for that port again.
 */
export function withService<Result>(
  service: Service,
  options: Options,
  use: () => Promise<Result>,
): Promise<Served<Result>> {
  const port = portOf(new URL(service.ready));
  const turn = Promise.allSettled([turns.get(port)]).then(() => serve(service, options, use));
  turns.set(port, turn);
  return turn;
}

async function serve<Result>(service: Service, options: Options, use: () => Promise<Result>): Promise<Served<Result>> {
  const url = new URL(service.ready);
  fs.mkdirSync(path.dirname(options.log), { recursive: true });
  fs.writeFileSync(options.log, '');
  // What listens already is not the code under test, and not ours to kill.
  if (await isListening(url)) return { failure: 'taken' };

  const over = new AbortController();
  const running = runProgram([service.run], { ...options, shell: true, until: over.signal });
  void Promise.allSettled([running]).then(() => over.abort());
  try {
    const limitMs = (service.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
    const isReady = await poll(limitMs, over.signal, (elapsed) => {
      // A request may hang while the server starts, and a page may be slow every time: each try waits longer.
      const patience = Math.min(Math.max(FIRST_PATIENCE_MS, elapsed), limitMs - elapsed);
      return answers(url, patience, over.signal);
    });
    if (over.signal.aborted) return { failure: 'exited' };
    return isReady ? { value: await use() } : { failure: 'not-ready' };
  } finally {
    over.abort();
    const { stderr } = await running;
    if (stderr) fs.appendFileSync(options.log, stderr);
    await poll(PORT_RELEASE_MS, null, async () => !(await isListening(url)));
  }
}

async function poll(
  limitMs: number,
  cancel: AbortSignal | null,
  holds: (elapsed: number) => Promise<boolean>,
): Promise<boolean> {
  const started = performance.now();
  for (let elapsed = 0; elapsed < limitMs && !cancel?.aborted; elapsed = performance.now() - started) {
    if (await holds(elapsed)) return true;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return false;
}
