import path from 'node:path';
import type { Config } from '../../store/config.ts';
import { RUNTIME } from '../../store/paths.ts';
import type { Layout } from '../definition.ts';

export const CHILDREN = 'children.yaml';
export const BRIEF = 'brief.md';
export const DELTA = 'delta.yaml';
export const ASSOCIATION = 'capability-association.yaml';
export const ASSOCIATION_SCHEMA = 'comet.capability-association.v1';

/** The version of the rules for briefs that first demands a directory structure. */
export const STRUCTURE_SINCE = 3;

export const targetPath = (folder: string, capability: string): string => `${folder}/specs/${capability}/spec.md`;
export const deltaPath = (folder: string, capability: string): string => `${folder}/specs/${capability}/${DELTA}`;
/** The canonical specs as they were at `new`, when nobody knew yet which of them the change would touch. */
export const startingSpecsPath = (name: string): string => `${RUNTIME}/native/changes/${name}/starting-specs.json`;

export function nativeLayout(config: Config): Layout & { specs: string } {
  const home = path.posix.join(config.native.artifact_root, 'comet');
  const folders = {
    changes: `${home}/changes`,
    archive: `${home}/archive`,
    cancelled: `${home}/cancelled`,
    specs: `${home}/specs`,
  };
  // Not the parent: under a root of "." it may as well be a source package called comet.
  return { ...folders, owned: Object.values(folders), shared: [] };
}

export function canonicalPath(config: Config, capability: string): string {
  return `${nativeLayout(config).specs}/${capability}/spec.md`;
}
