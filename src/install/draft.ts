import fs from 'node:fs';
import path from 'node:path';
import { type Finding, isRefusal, type Refusal } from '../engine/finding.ts';
import { readDocument } from '../store/documents.ts';
import { confined, ifPresent, listFolder, realPath, relativeTo } from '../store/files.ts';
import { isUnder } from '../store/paths.ts';

/** A file's text now and once the plan is applied. Null is no file. */
interface Revision {
  saved: string | null;
  text: string | null;
}

/** A folder as it will be. Nothing is written until `applyDrafts`, so a dry run cannot disagree with the real one. */
export interface Draft {
  root: string;
  /** A project's draft writes nothing outside it. A user's follows their links wherever they lead. */
  isProject: boolean;
  /** By `nameOf`, so that two links to one file share a revision. */
  revisions: Map<string, Revision>;
  /** Files and links that go unread. */
  unlinks: Set<string>;
  /** Absolute paths that were there before Comet, and stay when they are left empty. */
  spared: Set<string>;
  /** Files that a record gives up. A killed run may have removed one already, and left its folder empty. */
  released: Set<string>;
  /** Files that tell a repeat what is left to do. Like the records, they change last. */
  proofs: Set<string>;
  findings: Finding[];
  /** Why files cannot be revised. One of these stops the whole plan. */
  problems: Finding[];
  /** Where a path leads: from the root, or absolute when that is outside it. */
  nameOf(file: string): string;
  /** The text as planned so far. Null also for a file that is not text. */
  read(file: string): string | null;
  /** `next` gets the text as planned so far, and gives null to remove the file. */
  revise(file: string, next: (current: string | null) => string | null | Refusal): void;
  /** Removes a file, a link but not its target, or a folder with all that it holds. */
  remove(file: string): void;
}

/** Adds to a plan before Comet's own files do, such as to take away another tool's. */
export type Amendment = (draft: Draft) => void;

export function draftOf(root: string, isProject: boolean): Draft {
  const revisions = new Map<string, Revision>();
  const unlinks = new Set<string>();
  const names = new Map<string, string>();
  const named = (absolute: string): string => relativeTo(root, absolute) ?? absolute.replaceAll(path.sep, '/');
  const resolved = (file: string): string => (isProject ? confined(root, file) : realPath(path.resolve(root, file)));
  const isUnlinked = (name: string): boolean => [...unlinks].some((gone) => isUnder(name, gone));
  const nameOf = (file: string): string => {
    if (isUnlinked(file)) return file;
    const name = names.get(file) ?? named(resolved(file));
    names.set(file, name);
    return name;
  };
  const revisionOf = (file: string): Revision | Refusal => {
    const name = nameOf(file);
    const known = revisions.get(name);
    if (known) return known;
    const saved = isUnlinked(name) ? null : readDocument(root, file);
    if (isRefusal(saved)) return saved;
    const revision = { saved, text: saved };
    revisions.set(name, revision);
    return revision;
  };
  const draft: Draft = {
    root,
    isProject,
    revisions,
    unlinks,
    spared: new Set(),
    released: new Set(),
    proofs: new Set(),
    findings: [],
    problems: [],
    nameOf,
    read(file) {
      const revision = revisionOf(file);
      return isRefusal(revision) ? null : revision.text;
    },
    revise(file, next) {
      const revision = revisionOf(file);
      const text = isRefusal(revision) ? revision : next(revision.text);
      if (isRefusal(text)) draft.problems.push(...text.findings);
      else Object.assign(revision, { text });
    },
    remove(file) {
      const stat = ifPresent(() => fs.lstatSync(path.resolve(root, file)));
      if (!stat) return;
      const folder = path.dirname(file);
      const name = named(path.join(folder === '.' ? root : resolved(folder), path.basename(file)));
      if (stat.isDirectory()) for (const entry of listFolder(root, name)) draft.remove(`${name}/${entry.name}`);
      else if (stat.isFile() && !isRefusal(revisionOf(name))) draft.revise(name, () => null);
      else unlinks.add(name);
    },
  };
  return draft;
}

/** The files that a draft writes and those that it removes. */
export function changesOf({ revisions, unlinks }: Draft): {
  writes: { path: string; text: string }[];
  removals: string[];
} {
  const changed = [...revisions].filter(([, { saved, text }]) => saved !== text);
  return {
    writes: changed.flatMap(([file, { text }]) => (text === null ? [] : { path: file, text })),
    removals: [...unlinks, ...changed.flatMap(([file, { text }]) => (text === null ? file : []))],
  };
}
