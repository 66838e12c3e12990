import path from 'node:path';
import * as v from 'valibot';
import { textHash } from '../engine/digest.ts';
import type { Finding } from '../engine/finding.ts';
import { exists, listFolder, readRuntime } from '../store/files.ts';
import { OWNED, OWNED_LOCALLY, RUNTIME, SELECTION } from '../store/paths.ts';
import { changesOf, type Draft } from './draft.ts';

/** What it takes to undo Comet's entry in a user's file. It holds none of the user's text. */
export interface Edit {
  existed?: true;
  /** The lines of an ignore file, or the paths of keys in settings, that were not there. */
  added?: string[];
  /** JSON lists and objects that were there but empty, each with the space between its brackets. */
  empty?: Record<string, string>;
}

/** A file that is the user's to edit, as Comet left it. Without `cuts`, Comet made it. */
export interface Starter {
  hash: string;
  /** Where Comet's additions begin and end. */
  cuts?: [number, number][];
}

/** What Comet put in a project, so that it can update or remove that and nothing else. Teams commit it. */
export interface Owned {
  schema: 'comet-harness.installed.v1';
  /** The Comet that last installed. */
  version?: string;
  platforms: string[];
  /** Files that are wholly Comet's, with the hash of what it wrote. Another hash means that the user edited one. */
  files: Record<string, string>;
  /** Files of the user's that hold an entry of Comet's. */
  entries: string[];
  edits: Record<string, Edit>;
  starters: Record<string, Starter>;
}

/** The part of the record that is true of one machine only. Without it, a removal may also take what is empty. */
interface Local {
  edits: Record<string, Edit>;
  /** Empty folders, and runtime data of another tool's, that were there before Comet. */
  found: string[];
  /** In a host's own folder: the installations that need its plugin. */
  users: string[];
}

/** A draft with the records that it is about to change. */
export interface Ledger {
  draft: Draft;
  owned: Owned;
  local: Local;
}

const texts = v.array(v.string());
export const editSchema = v.looseObject({
  existed: v.optional(v.literal(true)),
  added: v.optional(texts),
  empty: v.optional(v.record(v.string(), v.pipe(v.string(), v.regex(/^\s*$/)))),
});
const starterSchema = v.looseObject({ hash: v.string(), cuts: v.optional(v.array(v.tuple([v.number(), v.number()]))) });
const recordSchema = v.partial(
  v.looseObject({
    version: v.string(),
    platforms: texts,
    files: v.record(v.string(), v.string()),
    entries: texts,
    edits: v.record(v.string(), editSchema),
    starters: v.record(v.string(), starterSchema),
  }),
);

/** Null when there is no record, or a damaged one. */
function recordIn(root: string): Partial<Owned> | null {
  const record = readRuntime<Partial<Owned>>(root, OWNED);
  return v.is(recordSchema, record) ? record : null;
}

/** To go on from a damaged record would be to forget every file that it names. */
export function damageIn(root: string): Finding | null {
  return exists(root, OWNED) && !recordIn(root) ? { id: 'install-record-damaged', path: OWNED } : null;
}

/** Strikes from the record what Comet cannot have put there. */
export function disown({ draft, owned }: Ledger, file: string): void {
  for (const table of [owned.files, owned.edits, owned.starters]) delete table[file];
  owned.entries = owned.entries.filter((each) => each !== file);
  draft.findings.push({ id: 'file-foreign', path: file });
}

export function readOwned(root: string): Owned {
  return {
    schema: 'comet-harness.installed.v1',
    version: undefined,
    platforms: [],
    files: {},
    entries: [],
    edits: {},
    starters: {},
    ...recordIn(root),
  };
}

export function isUnedited(owned: Owned, file: string, text: string): boolean {
  return owned.files[file] === textHash(text);
}

export function openLedger(draft: Draft): Ledger {
  const { root } = draft;
  const local: Local = { edits: {}, found: [], users: [], ...readRuntime<Local>(root, OWNED_LOCALLY) };
  if (!exists(root, OWNED) && !exists(root, OWNED_LOCALLY)) {
    const runtime = listFolder(root, RUNTIME).map(({ name }) => `${RUNTIME}/${name}`);
    local.found = [...runtime, SELECTION].filter((file) => exists(root, file));
  }
  for (const file of local.found) draft.spared.add(path.resolve(root, file));
  return { draft, owned: readOwned(root), local };
}

export function saveOwned({ draft, owned }: Ledger): void {
  const record = `${JSON.stringify(owned, null, 2)}\n`;
  draft.revise(OWNED, (current) => (current !== null && textHash(current) === textHash(record) ? current : record));
}

export function saveLocal({ draft, local }: Ledger): void {
  const { root, revisions } = draft;
  const created = changesOf(draft).writes.filter(({ path: file }) => revisions.get(file)?.saved === null);
  for (let folder of new Set(created.map(({ path: file }) => path.dirname(path.resolve(root, file))))) {
    while (!exists(root, folder)) folder = path.dirname(folder);
    const name = path.relative(root, folder);
    if (!listFolder(root, folder).length && !local.found.includes(name)) local.found.push(name);
  }
  const isEmpty = Object.values(local).every((part) => !Object.keys(part).length);
  draft.revise(OWNED_LOCALLY, () => (isEmpty ? null : JSON.stringify(local)));
}

export function dropLocal({ draft }: Ledger): void {
  draft.revise(OWNED_LOCALLY, () => null);
}
