import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseYaml } from '../documents/yaml.ts';
import { isRefusal, type Refusal } from '../engine/finding.ts';
import type { UserPlugin } from '../hosts/platform.ts';
import { readDocument } from '../store/documents.ts';

export const MARKS = ['# comet:start', '# comet:end'] as const;

/** A file in a host's own folder, by its absolute path. Its text is null when it is missing. */
interface Saved {
  path: string;
  text: string | null;
}

export interface InstalledPlugin {
  loader: Saved;
  /** The version of Comet that wrote the loader, if it says. */
  stamp: string | null;
  list: Saved;
  /** What the list must hold for the host to load it. */
  entry: object;
}

export function readUserPlugin(plugin: UserPlugin): InstalledPlugin | Refusal {
  const folder = plugin.folder();
  const [file, list] = [path.join(folder, plugin.path), path.join(folder, plugin.list)];
  const [loader, saved] = [readDocument(folder, file), readDocument(folder, list)];
  if (isRefusal(loader)) return loader;
  if (isRefusal(saved)) return saved;
  return {
    loader: { path: file, text: loader },
    stamp: loader?.match(/^\/\/ BRIDGE_VERSION: (\S+)/m)?.[1] ?? null,
    list: { path: list, text: saved },
    entry: plugin.entry(pathToFileURL(file).href),
  };
}

/** Null for text that is not a YAML list. */
export function entriesOf(text: string): unknown[] | null {
  // The host's own tag for expressions has no bearing on the file's shape.
  const parsed = parseYaml('', text.replace(/!!js(?=\s)/g, ''));
  return !isRefusal(parsed) && Array.isArray(parsed.data) ? parsed.data : null;
}
