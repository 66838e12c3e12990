import path from 'node:path';
import * as v from 'valibot';
import type { Approval } from '../engine/state.ts';
import { compareVersions } from '../install/compare-versions.ts';
import { exists, listFolder, readRuntime } from '../store/files.ts';
import { nameSchema } from './bundle.ts';

const STORE = '.comet/bundles';
const ARCHIVE = '.tgz';

export interface Evaluation {
  skill: string;
  experiment: string;
  contentHash: string;
  passed: number;
  runs: number;
}

/** On what grounds a version was published. It lies beside the archive. */
export interface Publication {
  schema: 'comet-harness.publication.v1';
  name: string;
  version: string;
  content: string;
  evaluations: Evaluation[];
  approval: Approval;
}

export interface Version {
  name: string;
  version: string;
}

export const archiveFile = ({ name, version }: Version): string => `${STORE}/${name}/${version}${ARCHIVE}`;
export const publicationFile = ({ name, version }: Version): string => `${STORE}/${name}/${version}.json`;

/** The hash of what was published under a version. Null when there is no record, or a damaged one. */
export function publishedContent(root: string, version: Version): string | null {
  return readRuntime<Partial<Publication>>(root, publicationFile(version))?.content ?? null;
}

/** By name, and then oldest first. */
export function storedVersions(root: string): Version[] {
  const names = listFolder(root, STORE).map(({ name }) => name);
  return names
    .filter((name) => v.is(nameSchema, name))
    .sort()
    .flatMap((name) =>
      listFolder(root, `${STORE}/${name}`)
        .filter((entry) => entry.name.endsWith(ARCHIVE))
        .map((entry) => ({ name, version: path.basename(entry.name, ARCHIVE) }))
        .filter((each) => exists(root, publicationFile(each)))
        .sort((a, b) => compareVersions(a.version, b.version)),
    );
}
