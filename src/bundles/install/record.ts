import * as v from 'valibot';
import { conformJson } from '../../documents/conform.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import type { Draft } from '../../install/draft.ts';
import { editSchema } from '../../install/owned.ts';
import { readDocument } from '../../store/documents.ts';
import { INSTALLED_BUNDLES as RECORD } from '../../store/paths.ts';
import { jsonBytes, nameSchema } from '../bundle.ts';

const SCHEMA = 'comet-harness.installed-bundles.v1';

const hashes = v.record(v.string(), v.string());

export const installedSchema = v.object({
  version: v.string(),
  content: v.string(),
  platforms: v.array(v.string()),
  files: hashes,
  binaries: hashes,
  /** The user's files that hold the bundle's rule block, and those that hold its hooks. */
  blocks: v.record(v.string(), editSchema),
  settings: v.record(v.string(), editSchema),
  consent: v.optional(v.object({ provenance: v.string(), at: v.string() })),
});
const recordSchema = v.object({ schema: v.literal(SCHEMA), bundles: v.record(nameSchema, installedSchema) });

/** What one bundle put in a project or a home folder. */
export type Installed = v.InferOutput<typeof installedSchema>;
export type InstalledBundles = Map<string, Installed>;

export function readInstalled(root: string): InstalledBundles | Refusal {
  const text = readDocument(root, RECORD);
  if (text === null) return new Map();
  const record = isRefusal(text) ? text : conformJson(recordSchema, text, RECORD);
  return isRefusal(record) ? record : new Map(Object.entries(record.value.bundles));
}

export function saveInstalled(draft: Draft, bundles: InstalledBundles): void {
  const record = { schema: SCHEMA, bundles: Object.fromEntries(bundles) };
  draft.revise(RECORD, () => (bundles.size ? String(jsonBytes(record)) : null));
}
