import { textHash } from '../engine/digest.ts';
import type { ChangeState } from '../engine/state.ts';
import { listFolder, readFile } from '../store/files.ts';

export type Bases = ChangeState['spec_bases'];

const LITTER = /^(?:\.|Thumbs\.db$|desktop\.ini$)|~$/;

/** The capabilities that a key of `spec_bases` may be about. A Classic one can have a `#` in its own name. */
const subjectsOf = (key: string): string[] => [...[...key.matchAll(/#/g)].map(({ index }) => key.slice(0, index)), key];

const indexes = new WeakMap<Bases, Map<string, [string, string][]>>();

/** The entries of `spec_bases` that are about the capability. They are sorted out once for all capabilities. */
export function basesAbout(bases: Bases, capability: string): [string, string][] {
  let index = indexes.get(bases);
  if (!index) {
    index = new Map();
    for (const entry of Object.entries(bases))
      for (const subject of subjectsOf(entry[0])) if (!index.get(subject)?.push(entry)) index.set(subject, [entry]);
    indexes.set(bases, index);
  }
  return index.get(capability) ?? [];
}

/** What lies under a specs folder: its folders, its capabilities (which may nest), and any file that is no spec. */
export function listSpecs(
  root: string,
  top: string | null,
): { folders: string[]; capabilities: string[]; strays: string[] } {
  if (top === null) return { folders: [], capabilities: [], strays: [] };
  const listed = { folders: [top], capabilities: [] as string[], strays: [] as string[] };
  for (const folder of listed.folders) {
    for (const entry of listFolder(root, folder).filter(({ name }) => !LITTER.test(name))) {
      if (entry.isDirectory()) listed.folders.push(`${folder}/${entry.name}`);
      else if (entry.name === 'spec.md' && entry.isFile() && folder !== top)
        listed.capabilities.push(folder.slice(top.length + 1));
      else listed.strays.push(`${folder}/${entry.name}`);
    }
  }
  // On lower-case names this is the English collation's order, without the cost of loading it.
  listed.capabilities.sort();
  return listed;
}

/** The specs and their folders: all whose signatures tell whether a spec was added, edited or removed. */
export function specSources(root: string, top: string | null): string[] {
  const { folders, capabilities } = listSpecs(root, top);
  return [...folders, ...capabilities.map((capability) => `${top}/${capability}/spec.md`)];
}

/** The text of each spec, by capability. */
export function specTexts(root: string, top: string | null): Record<string, string> {
  const { capabilities } = listSpecs(root, top);
  return Object.fromEntries(capabilities.map((name) => [name, readFile(root, `${top}/${name}/spec.md`) ?? '']));
}

/** The hash of each spec, by capability. */
export function specHashes(root: string, top: string | null): Record<string, string> {
  return Object.fromEntries(Object.entries(specTexts(root, top)).map(([name, text]) => [name, textHash(text)]));
}

/** What to move so as to retire a spec and leave no empty folder behind. */
export function retiredPart(root: string, file: string): string {
  const folder = file.slice(0, file.lastIndexOf('/'));
  return listFolder(root, folder).length === 1 ? folder : file;
}

/** Null for a spec that does not exist. */
export const specHash = (text: string | null): string | null => (text === null ? null : textHash(text));

export const specLines = (text: string | null): string[] =>
  (text ?? '').split('\n').flatMap((line) => line.trim() || []);

/** Those of the lines that none of the texts has. */
export function linesLacking(lines: string[], ...texts: (string | null)[]): string[] {
  const present = new Set(texts.flatMap(specLines));
  return lines.filter((line) => !present.has(line));
}
