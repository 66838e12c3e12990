import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../documents/json.ts';
import { isRefusal } from '../engine/finding.ts';
import type { FileText } from '../engine/workflow.ts';
import { confined, errorCode, exists, ifPresent, readFile, realPath, relativeTo } from './files.ts';
import { acquire } from './lock.ts';
import { EVENTS, JOURNAL, RUNTIME } from './paths.ts';
import { rename } from './rename.ts';
import { replaceFile } from './replace-file.ts';

export type Write = FileText;

/** Applied in the order of these fields, each of which can be repeated safely. Writes name paths after the moves. */
export interface Transaction {
  /** What the decision was based on: each file's text, or null for a file that was not there. */
  expects?: ReadonlyMap<string, string | null>;
  moves?: { from: string; to: string }[];
  writes?: Write[];
  /** Runtime data only: a removal that is finished after a kill could not tell what a user had put there since. */
  removes?: string[];
  events?: object[];
}

const journalSchema = v.object({
  moves: v.array(v.object({ from: v.string(), to: v.string() })),
  writes: v.array(v.object({ path: v.string(), text: v.string(), replaces: v.nullable(v.string()) })),
  removes: v.array(v.string()),
  events: v.string(),
});

/** The journal file's first line. Each later line names a file that has been written. */
type Journal = v.InferOutput<typeof journalSchema>;

/**
 * Applies everything or nothing. Renaming the journal into place is the commit; whoever takes the lock next finishes
 * a journal that is still there. Returns false, having written nothing, when a file is no longer as expected.
 */
export async function transact(root: string, transaction: Transaction): Promise<boolean> {
  const release = await acquire(root, 'project');
  try {
    recover(root);
    for (const [file, text] of transaction.expects ?? []) if (readFile(root, file) !== text) return false;
    const journal = journalOf(root, transaction);
    if (journal.moves.length + journal.writes.length + journal.removes.length + journal.events.length === 0)
      return true;
    rehearse(root, journal);
    put(root, JOURNAL, `${JSON.stringify(journal)}\n`, true);
    apply(root, journal);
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

/** Fails before the commit where applying would fail after it, since a journal that cannot be finished stops every command. */
function rehearse(root: string, journal: Journal): void {
  const moved = journal.moves.flatMap(({ from, to }) => [from, to]);
  for (const file of [...moved, ...journal.writes.map((write) => write.path), EVENTS]) {
    let folder = path.dirname(confined(root, file));
    while (!fs.existsSync(folder)) folder = path.dirname(folder);
    // The separator makes a file that is in a folder's way an error.
    fs.accessSync(folder + path.sep, fs.constants.W_OK);
  }
  for (const file of journal.removes) removable(root, file);
}

function removable(root: string, file: string): string {
  const real = confined(root, file);
  if (isRuntime(relativeTo(realPath(root), real) ?? '')) return real;
  throw Object.assign(new Error(`${file} is not runtime data`), { code: 'EOUTSIDE', path: file });
}

/** Finishes a dead process's journal. One that Comet cannot have written, as a clone might ship, is set aside. */
function recover(root: string): void {
  const file = path.join(root, JOURNAL);
  if (!ifPresent(() => fs.lstatSync(file))) return;
  const [first = '', ...written] = (readFile(root, JOURNAL) ?? '').split('\n');
  const parsed = parseJson(first);
  const journal = isRefusal(parsed) ? undefined : parsed.data;
  try {
    if (v.is(journalSchema, journal)) replay(root, journal, written);
  } catch (error) {
    if (errorCode(error) !== 'EOUTSIDE') throw error;
  }
  ifPresent(() => rename(file, `${file}.rejected`));
}

/** An edit made since to a file that had been written stands. An edit to one that had not is kept beside it. */
function replay(root: string, journal: Journal, written: string[]): void {
  rehearse(root, journal);
  applyMoves(root, journal);
  const writes = journal.writes.filter(({ path: file, text, replaces }) => {
    const now = isRuntime(file) ? null : readFile(root, file);
    if (now === null || now === text || now === replaces) return true;
    if (written.includes(JSON.stringify(file))) return false;
    const edited = confined(root, file);
    let kept = `${edited}.before-recovery`;
    for (let count = 2; fs.existsSync(kept); count++) kept = `${edited}.before-recovery-${count}`;
    rename(edited, kept);
    return true;
  });
  const logged = readFile(root, EVENTS)?.includes(journal.events);
  apply(root, { ...journal, moves: [], writes, events: logged ? '' : journal.events });
}

// Each path is confined as it is used, because a move can put a link in the way of a later write.
function apply(root: string, journal: Journal): void {
  applyMoves(root, journal);
  for (const { path: file, text } of journal.writes) {
    put(root, file, text, !isRuntime(file));
    if (!isRuntime(file)) fs.appendFileSync(confined(root, JOURNAL), `${JSON.stringify(file)}\n`);
  }
  for (const file of journal.removes) fs.rmSync(removable(root, file), { recursive: true, force: true, maxRetries: 3 });
  if (journal.events) fs.appendFileSync(confined(root, EVENTS), journal.events);
  fs.rmSync(path.join(root, JOURNAL), { force: true });
}

function applyMoves(root: string, { moves }: Journal): void {
  for (const { from, to } of moves) {
    if (!exists(root, from) || exists(root, to)) continue;
    const target = confined(root, to);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    rename(confined(root, from), target);
  }
}

function put(root: string, file: string, text: string, flush: boolean): void {
  replaceFile(confined(root, file), text, { flush, isAlone: true });
}
