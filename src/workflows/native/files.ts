import path from 'node:path';
import { textHash } from '../../engine/digest.ts';
import type { Config } from '../../store/config.ts';
import { listFolder, readFile } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import type { Layout } from '../definition.ts';

export const BRIEF = 'brief.md';
export const STATE_FILE = 'comet-state.yaml';
export const REPORT = 'verification.md';

export function nativeLayout(config: Config): Layout {
  const home = path.posix.join(config.native.artifact_root, 'comet');
  const folders = {
    changes: `${home}/changes`,
    archive: `${home}/archive`,
    cancelled: `${home}/cancelled`,
    specs: `${home}/specs`,
  };
  // Not the parent: under a root of "." it may as well be a source package called comet.
  return { ...folders, owned: Object.values(folders) };
}

export function canonicalPath(config: Config, capability: string): string {
  return `${nativeLayout(config).specs}/${capability}/spec.md`;
}

export function canonicalSpecs({ root, config }: Project): Record<string, string> {
  const specs = listFolder(root, nativeLayout(config).specs).flatMap(({ name }) => {
    const text = readFile(root, canonicalPath(config, name));
    return text === null ? [] : [[name, textHash(text)] as const];
  });
  return Object.fromEntries(specs);
}

export function requirementSources({ root }: Project, folder: string): string[] {
  const specs = listFolder(root, `${folder}/specs`).filter((entry) => entry.isDirectory());
  return [`${folder}/${BRIEF}`, `${folder}/specs`, ...specs.map(({ name }) => `${folder}/specs/${name}/spec.md`)];
}
