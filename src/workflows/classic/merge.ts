import { parseYaml } from '../../documents/yaml.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import type { Shared } from '../../engine/shared.ts';
import { errorCode } from '../../store/files.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import { remembered } from '../../store/remembered.ts';

export interface MergeRequest {
  root: string;
  /** "openspec" or "docs/openspec". */
  home: string;
  name: string;
  /** A capability may be nested: "a/b". */
  deltas: { capability: string; path: string; text: string }[];
}

export type Merge = Shared<{
  /** Any finding refuses the whole merge, and there are then no specs. */
  findings: Finding[];
  /** `before` is null for a new capability, `after` for a retired one. */
  specs: { path: string; before: string | null; after: string | null }[];
}>;

/** A delta with the canonical spec that it changes. */
export interface Target {
  capability: string;
  path: string;
  text: string;
  spec: string;
  before: string | null;
}

/** Everything that a merge depends on. */
export interface MergeInput {
  name: string;
  targets: Target[];
  metadata: string;
  /** The change's metadata allows a capability to lose its last requirement. */
  retire: boolean;
}

/** What the canonical specs would become. Writes nothing in the project but a cache, and that only if told to `keep` it. */
export async function mergeDeltas({ root, home, name, deltas }: MergeRequest, keep = true): Promise<Merge> {
  if (!deltas.length) return { findings: [], specs: [] };
  const findings: Finding[] = [];
  const read = (file: string): string | null => {
    const text = readMarkdown(root, file);
    if (!isRefusal(text)) return text;
    findings.push(...text.findings);
    return null;
  };
  const targets = deltas.map(({ capability, path, text }): Target => {
    const spec = `${home}/specs/${capability}/spec.md`;
    return { capability, path, text, spec, before: read(spec) };
  });
  const metadata = `${home}/changes/${name}/.openspec.yaml`;
  const settings = parseYaml(metadata, read(metadata) ?? '');
  if (isRefusal(settings)) return { findings: [...findings, ...settings.findings], specs: [] };
  if (findings.length) return { findings, specs: [] };

  const retire = (settings.data as { retire_capabilities?: unknown }).retire_capabilities === true;
  const input: MergeInput = { name, targets, metadata, retire };
  const compute = async (): Promise<Merge> => (await import('./merge-staged.ts')).mergeStaged(input);
  try {
    return await remembered(root, `merge-${name}`, input, compute, keep);
  } catch (error) {
    if (errorCode(error) !== 'MODULE_NOT_FOUND') throw error;
    return { findings: [{ id: 'openspec-missing' }], specs: [] };
  }
}
