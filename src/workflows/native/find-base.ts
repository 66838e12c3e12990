import { parseNativeDelta } from '../../documents/native-delta.ts';
import { inferredBase, type SpecBase, specBaseOf } from '../../documents/spec-base.ts';
import { isRefusal } from '../../engine/finding.ts';
import { readFile, readRuntime } from '../../store/files.ts';
import { textAt } from '../../store/refs.ts';
import type { Site } from '../definition.ts';
import { baseHash, isHashOf, recordedBase } from './bases.ts';
import { canonicalPath, deltaPath, startingSpecsPath, targetPath } from './files.ts';

/** The canonical spec as the change found it. Null when there was none, or when nothing that is left can tell. */
export async function findBase({ project, folder, state }: Site, capability: string): Promise<SpecBase | null> {
  const { root, config } = project;
  const hash = baseHash(state.spec_bases, capability);
  const recorded = recordedBase(state.spec_bases, capability);
  if (recorded || hash === null) return recorded;

  const path = canonicalPath(config, capability);
  const [canonical, target] = [readFile(root, path), readFile(root, targetPath(folder, capability))];
  const { base: commit } = state.workspace;
  const copies = [
    () => canonical,
    () => target,
    () => readRuntime<Record<string, unknown>>(root, startingSpecsPath(state.name))?.[capability],
    () => commit && textAt(root, commit, path),
  ];
  for (const read of copies) {
    const text = await read();
    if (typeof text === 'string' && isHashOf(hash, text)) return specBaseOf(text);
  }

  const delta = parseNativeDelta('', readFile(root, deltaPath(folder, capability)) ?? '');
  if (isRefusal(delta) || delta.value.base_hash !== hash || !delta.value.base_requirements) return null;
  const requirements = new Map(Object.entries(delta.value.base_requirements));
  return inferredBase({ hash, requirements, legacy: delta.value.legacy_hash }, [canonical ?? '', target ?? '']);
}
