const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One set of listeners serves them all, however many run side by side. */
const pending = new Set<() => void>();

/** Runs `undo` if a signal or an exit ends this process before the returned function is called. The latest goes first. */
export function onInterrupt(undo: () => void): () => void {
  if (!pending.size) {
    for (const signal of SIGNALS) process.prependListener(signal, interrupt);
    process.on('exit', undoAll);
  }
  pending.add(undo);
  return () => forget(undo);
}

function forget(undo: () => void): void {
  if (!pending.delete(undo) || pending.size) return;
  for (const signal of SIGNALS) process.off(signal, interrupt);
  process.off('exit', undoAll);
}

function undoAll(): void {
  for (const undo of [...pending].reverse()) {
    undo();
    forget(undo);
  }
}

function interrupt(signal: NodeJS.Signals): void {
  undoAll();
  // The library that removes locks takes the signal once before it ends this process.
  setInterval(() => process.kill(process.pid, signal), 10);
}
