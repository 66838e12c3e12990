// Where hosts keep the user's trust. Each reader says whether its host would run the project's hook, or null for no record.
import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import * as v from 'valibot';
import { userFolder } from '../../hosts/home.ts';
import type { Platform } from '../../hosts/platform.ts';
import { ifReadable, readFile, realPath, relativeTo } from '../../store/files.ts';

export interface TrustRecord {
  path: string;
  /** The step that the record lacks. */
  owed: 'folder' | 'review' | null;
}

const holds = (folder: string, root: string): boolean =>
  path.isAbsolute(folder) && relativeTo(realPath(folder), root) !== null;

/** The format is the host's to change, so a record that is not as expected counts as none. */
function read<Schema extends v.GenericSchema>(
  file: string,
  parse: (text: string) => unknown,
  schema: Schema,
): v.InferOutput<Schema> | null {
  const text = ifReadable(() => readFile(file, file));
  try {
    const parsed = text === null ? null : v.safeParse(schema, parse(text));
    return parsed?.success ? parsed.output : null;
  } catch (error) {
    if (error instanceof TomlError) return null;
    throw error;
  }
}

const table = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.optional(v.record(v.string(), v.object(entries)), {});

const codexConfig = v.object({
  projects: table({ trust_level: v.optional(v.string()) }),
  hooks: v.optional(
    v.object({ state: table({ trusted_hash: v.optional(v.string()), enabled: v.optional(v.boolean()) }) }),
    {},
  ),
});

/** A review is bound to a hash that only Codex can compute, so one that is on record may still be out of date. */
function codex(root: string, { hookSettings }: Platform): TrustRecord | null {
  const file = userFolder('.codex', 'CODEX_HOME')('config.toml');
  const config = read(file, parseToml, codexConfig);
  if (!config) return null;
  if (nearest(config.projects, root)?.trust_level !== 'trusted') return { path: file, owed: 'folder' };
  const ours = `${path.resolve(root, hookSettings[0]?.path ?? '')}:pre_tool_use:`;
  const isReviewed = Object.entries(config.hooks.state).some(
    ([key, { trusted_hash, enabled = true }]) => key.startsWith(ours) && trusted_hash && enabled,
  );
  return { path: file, owed: isReviewed ? null : 'review' };
}

function gemini(root: string): TrustRecord | null {
  const file = userFolder('.gemini')('trustedFolders.json');
  const rules = read(file, parseJsonc, v.record(v.string(), v.string()));
  if (!rules) return null;
  const folders = Object.entries(rules).map(([folder, rule]) => [
    rule === 'TRUST_PARENT' ? path.dirname(folder) : folder,
    rule,
  ]);
  const rule = nearest<string>(Object.fromEntries(folders), root);
  return { path: file, owed: rule?.startsWith('TRUST_') ? null : 'folder' };
}

function copilot(root: string): TrustRecord | null {
  const file = userFolder('.copilot', 'COPILOT_HOME')('config.json');
  const config = read(file, parseJsonc, v.object({ trustedFolders: v.optional(v.array(v.string()), []) }));
  return config && { path: file, owed: config.trustedFolders.some((folder) => holds(folder, root)) ? null : 'folder' };
}

/** The entry of the innermost folder that holds the project. */
function nearest<Entry>(byFolder: Record<string, Entry>, root: string): Entry | undefined {
  const holding = Object.entries(byFolder).filter(([folder]) => holds(folder, root));
  return holding.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}

export const TRUST_RECORDS: Record<string, (root: string, platform: Platform) => TrustRecord | null> = {
  codex,
  gemini,
  'github-copilot': copilot,
};
