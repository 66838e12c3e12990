import type { Language } from '../../content/index.ts';
import type { Refusal } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Workflow } from '../engine/workflow.ts';
import type { Config } from '../store/config.ts';
import type { Project } from '../store/project.ts';
import type { Write } from '../store/transaction.ts';
import type { Effect, Facts, Requirements } from './facts.ts';

/** Where a workflow keeps its files, relative to the project. */
export interface Layout {
  /** The folders that hold the others. Nothing in them is implementation. */
  owned: string[];
  changes: string;
  archive: string;
  cancelled: string;
  specs: string;
}

export interface Decoded {
  state: ChangeState;
  /** `sealed`: as some copy of Comet wrote it. `edited`: changed by other means. `imported`: another tool's format. */
  origin: 'sealed' | 'edited' | 'imported';
}

/** A workflow: the engine's phases and gates, and how its changes lie on disk. */
export interface Definition extends Workflow<Facts, Effect> {
  layout(config: Config): Layout;
  /** The names, inside a change's folder, of the state file and of the other files that only Comet writes. */
  stateFile: string;
  generated: string[];
  /** The documents of a change, by the names that guidance and `artifacts` use for them. */
  artifacts(folder: string): Record<string, string>;
  scaffold(folder: string, language: Language): Write[];
  /** The hash of each canonical spec, by capability. */
  canonicalSpecs(project: Project): Record<string, string>;
  /** The files and folders that the requirements are read from. */
  requirementSources(project: Project, folder: string): string[];
  // These three load parsers that `status` can do without.
  /** Writes nothing, unless told to `remember` its work for later calls. */
  readRequirements(
    project: Project,
    folder: string,
    language: Language,
    options?: { remember: boolean },
  ): Promise<Requirements>;
  load(path: string, text: string): Promise<Decoded | Refusal>;
  /** The state file first, then whatever is generated from it. */
  save(folder: string, state: ChangeState): Promise<[Write, ...Write[]]>;
}
