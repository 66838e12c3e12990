import * as v from 'valibot';
import { digest, sha256 } from '../engine/digest.ts';

export const INDEX = 'bundle.json';
const CAPABILITIES = ['skills', 'rules', 'hooks', 'protocols'] as const;
export type Capability = (typeof CAPABILITIES)[number];
export const LIMITS = { files: 2000, packedMb: 16, unpackedMb: 64, fileMb: 16 };
export const MB = 2 ** 20;

export const nameSchema = v.pipe(v.string(), v.regex(/^[a-z\d]+(?:-[a-z\d]+)*$/, 'lower-case-name'), v.maxLength(64));
export const metadataEntries = {
  name: nameSchema,
  version: v.pipe(v.string(), v.regex(/^\d+\.\d+\.\d+(?:-[a-z\d]+(?:[.-][a-z\d]+)*)?$/, '1.2.3'), v.maxLength(64)),
  description: v.pipe(v.string(), v.maxLength(1024)),
  license: v.optional(v.string()),
  author: v.optional(v.string()),
};
/** Events are Claude Code's, as is the payload that a script reads. */
export const hookEntries = {
  id: nameSchema,
  event: v.picklist(['PreToolUse', 'PostToolUse', 'UserPromptSubmit', 'SessionStart', 'SubagentStop', 'Stop']),
  matcher: v.optional(v.string()),
  runtime: v.picklist(['node', 'bash', 'python']),
};
export const requiresSchema = v.optional(v.array(v.picklist(CAPABILITIES)), []);

export const indexSchema = v.object({
  schema: v.literal('comet-harness.bundle.v1'),
  ...metadataEntries,
  requires: requiresSchema,
  // The file's name goes into a shell command.
  hooks: v.array(v.object({ ...hookEntries, file: v.pipe(v.string(), v.regex(/^hooks\/[a-z\d-]+\.[a-z]+$/)) })),
  files: v.record(v.string(), v.string()),
});

/** An archive's manifest. `files` has every other file's SHA-256. */
export type Index = v.InferOutput<typeof indexSchema>;
export type Hook = Index['hooks'][number];
export type Files = Map<string, Buffer>;

/** Each file lies in the folder that is named after its capability. */
export interface Bundle {
  index: Index;
  files: Files;
}

export const byPath = ([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number => (a < b ? -1 : 1);
export const jsonBytes = (data: unknown): Buffer => Buffer.from(`${JSON.stringify(data, null, 2)}\n`);

export function hashesOf(files: Files): Record<string, string> {
  return Object.fromEntries([...files].sort(byPath).map(([file, bytes]) => [file, sha256(bytes)]));
}

/** The hash of everything in a bundle, which is what an approval names. */
export const contentOf = (index: Index): string => digest(index);
export const labelOf = ({ name, version }: Pick<Index, 'name' | 'version'>): string => `${name}@${version}`;
export const withIndex = ({ index, files }: Bundle): Files => new Map([[INDEX, jsonBytes(index)], ...files]);

/** A capability's files, by their paths within its folder. */
export function filesOf({ files }: Bundle, capability: Capability): [string, Buffer][] {
  const folder = `${capability}/`;
  return [...files].flatMap(([file, bytes]) => (file.startsWith(folder) ? [[file.slice(folder.length), bytes]] : []));
}

export function skillsOf(bundle: Bundle): string[] {
  return [...new Set(filesOf(bundle, 'skills').map(([file]) => file.replace(/\/.*/, '')))];
}

export function hookCommand({ runtime }: Hook, script: string): string {
  return `${runtime === 'python' ? 'python3' : runtime} "${script}"`;
}
