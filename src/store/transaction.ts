import fs from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import { exists, readFile, readRuntime, realPath, relativeTo, runtimeFolder } from './files.ts';
import { acquire } from './lock.ts';
import { EVENTS, JOURNAL, RUNTIME } from './paths.ts';

export interface Write {
  path: string;
  text: string;
}

/** Applied in the order of these fields, each of which can be repeated safely. Writes name paths after the moves. */
export interface Transaction {
  /** What the decision was based on: each file's text, or null for a file that was not there. */
  expects?: ReadonlyMap<string, string | null>;
  moves?: { from: string; to: string }[];
  writes?: Write[];
  removes?: string[];
  events?: object[];
}

interface Journal {
  moves: { from: string; to: string }[];
  writes: (Write & { replaces: string | null })[];
  removes: string[];
  events: string;
}

/**
 * Applies everything or nothing. Renaming the journal into place is the commit; whoever takes the lock next finishes
 * a journal that is still there. Returns false, having written nothing, when a file is no longer as expected.
 */
export async function transact(root: string, transaction: Transaction): Promise<boolean> {
  const release = await acquire(root, 'project');
  try {
    const unfinished = readRuntime<Journal>(root, JOURNAL);
    if (unfinished) replay(root, unfinished);
    fs.rmSync(path.join(root, JOURNAL), { force: true });

    for (const [file, text] of transaction.expects ?? []) if (readFile(root, file) !== text) return false;
    const journal = journalOf(root, transaction);
    if (journal.moves.length + journal.writes.length + journal.removes.length + journal.events.length === 0)
      return true;
    confine(root, journal);
    put(root, JOURNAL, JSON.stringify(journal), true);
    apply(root, journal);
    fs.rmSync(path.join(root, JOURNAL));
    return true;
  } finally {
    release();
  }
}

function journalOf(root: string, { moves = [], writes = [], removes = [], events = [] }: Transaction): Journal {
  const beforeMoves = (file: string): string => {
    const move = moves.find(({ to }) => file.startsWith(`${to}/`));
    return move ? move.from + file.slice(move.to.length) : file;
  };
  return {
    moves,
    writes: writes.map((write) => ({
      ...write,
      replaces: isRuntime(write.path) ? null : readFile(root, beforeMoves(write.path)),
    })),
    removes,
    events: events.map((event) => `${JSON.stringify(event)}\n`).join(''),
  };
}

const isRuntime = (file: string): boolean => file.startsWith(`${RUNTIME}/`);

/** A cloned repository can ship links, and even a journal. Neither may lead a write out of the project or into .git. */
function confine(root: string, journal: Journal): void {
  const moved = journal.moves.flatMap(({ from, to }) => [from, to]);
  for (const file of [...moved, ...journal.writes.map((write) => write.path), ...journal.removes, EVENTS]) {
    const inside = relativeTo(root, realPath(path.resolve(root, file)));
    if (!inside || /(?:^|\/)\.git(?:\/|$)/i.test(inside)) {
      throw Object.assign(new Error(`${file} leads outside the project's own files`), { code: 'EACCES', path: file });
    }
  }
}

/** Finishes a dead process's journal. Somebody may have edited its files since, and those edits are kept beside them. */
function replay(root: string, journal: Journal): void {
  confine(root, journal);
  applyMoves(root, journal);
  for (const { path: file, text, replaces } of journal.writes) {
    const now = isRuntime(file) ? null : readFile(root, file);
    if (now !== null && now !== text && now !== replaces) put(root, `${file}.before-recovery`, now, true);
  }
  const logged = readFile(root, EVENTS)?.includes(journal.events);
  apply(root, { ...journal, events: logged ? '' : journal.events });
}

function apply(root: string, journal: Journal): void {
  applyMoves(root, journal);
  for (const { path: file, text } of journal.writes) put(root, file, text, !isRuntime(file));
  for (const file of journal.removes) fs.rmSync(path.join(root, file), { recursive: true, force: true, maxRetries: 3 });
  if (journal.events) fs.appendFileSync(path.join(runtimeFolder(root, RUNTIME), path.basename(EVENTS)), journal.events);
}

function applyMoves(root: string, { moves }: Journal): void {
  for (const { from, to } of moves) {
    if (!exists(root, from) || exists(root, to)) continue;
    fs.mkdirSync(path.dirname(path.join(root, to)), { recursive: true });
    fs.renameSync(path.join(root, from), path.join(root, to));
  }
}

// The staging name is fixed, so a replay takes over what a killed process left and nothing stays behind.
function put(root: string, file: string, text: string, fsync: boolean): void {
  writeFileSync(path.join(root, file), text, { fsync, tmpCreate: (target) => `${target}.comet-staged` });
}
