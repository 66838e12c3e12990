import type { Task } from '../delegation/graph.ts';
import type { Finding, Message, Refusal } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Phase, Workflow } from '../engine/workflow.ts';
import type { Config } from '../store/config.ts';
import type { Project } from '../store/project.ts';
import type { Write } from '../store/transaction.ts';
import type { Effect, Facts, OwnFacts, Requirements, Revision } from './facts.ts';

export type { Revision };

/** Where a workflow keeps its files, relative to the project. */
export interface Layout {
  /** The folders that hold the others. Nothing in them is implementation. */
  owned: string[];
  /** Folders that it shares with other tools. They are its own only while one of its changes governs. */
  shared: string[];
  /** Files of other tools that `init` writes for it. */
  setUp?: string[];
  changes: string;
  archive: string;
  cancelled: string;
  /** Null in a workflow that keeps no canonical specs. */
  specs: string | null;
}

/** One change, where it lies. */
export interface Site {
  project: Project;
  folder: string;
  state: ChangeState;
}

/** A change's state as it is on disk. */
export interface Stored {
  path: string;
  text: string;
  /** The text of the workflow's second state file, if it has one. */
  companion: string | null;
}

export interface Decoded {
  state: ChangeState;
  /** `sealed`: as some copy of Comet wrote it. `edited`: changed by other means. `imported`: another tool's format. */
  origin: 'sealed' | 'edited' | 'imported';
}

/** What the agent does next, when no question is open. */
export interface Step {
  action: string;
  guidance: Message[];
  /** What is said instead after findings, when the agent has had the guidance already. */
  reminder: Message[];
  /** Arguments after `comet next <name>`. */
  args: string[];
  /** More for a program to read. */
  data?: Record<string, unknown>;
}

/** What a new change is about: a capability by name, or a task in the user's words. */
export interface Subject {
  capability?: string;
  task?: string;
}

export interface Association {
  writes: Write[];
  note: Message;
  record?: Record<string, unknown>;
}

/** What Comet saw of a task's work, and what its worker said. A task that was earned again has no commit or notes. */
export interface Account {
  task: Task;
  paths: string[];
  /** The end of its check's output. */
  output: string[];
  commit?: string;
  wasRed?: boolean;
  notes?: { summary: string; selfCheck: string; method: string | undefined };
}

/** For a workflow whose changes are known by their documents, so that a lost or wrong state file is made again. */
interface FromDocuments {
  liesIn(root: string, folder: string): boolean;
  /** The name of the change that another tool was last at work on. */
  current(root: string): unknown;
  /** How far the documents alone go, and what the first that falls short lacks. */
  survey(site: Site): Promise<{ node: string; details: Message[]; findings: Finding[] }>;
}

export type ReadFact = <Name extends keyof Facts>(name: Name) => Promise<Facts[Name]>;

/** A workflow: the engine's phases and gates, and how its changes lie on disk. */
export interface Definition extends Workflow<Facts, Effect> {
  phases: Record<string, Phase<Facts, Effect> & { step(state: ChangeState, project: Project): Step }>;
  /** Further names under which `new` starts it. */
  presets: string[];
  /** A protocol that the user's environment names for `new` to start in its place. */
  standIn?(): string | undefined;
  /** The `--workflow` that starts the change in this folder again, where its id would start something else. */
  startedBy?(folder: string): string;
  /** A new change's state, and the documents to start from. */
  begin(site: Site, preset: string | undefined): Promise<{ state: ChangeState; scaffold: Write[] }>;
  /** Ties a new change to an existing capability. */
  associate?(site: Site, subject: Subject): Promise<Association | Refusal>;
  /** Its changes hold each spec whole, rather than as a delta. */
  specsAreWhole?: true;
  /** Its work may be prose, so no document is neutral. */
  guardsDocuments?: true;
  /** Its own words for a question, or for one of that question's options. */
  wording?(question: string, option?: string): Message | undefined;
  /** Whether the user wants to be asked between phases. */
  isManual?(state: ChangeState, project: Project): boolean;

  /** The branch that a change gets unless the user asks otherwise. */
  branchOf?(name: string, config: Config): string;
  fromDocuments?: FromDocuments;
  layout(config: Config): Layout;
  /** The definition that the change in this folder follows instead, with the same layout and state file. */
  variantAt?(project: Project, folder: string): Definition | null;
  /** The names that the state file can have inside a change's folder. New changes get the first. */
  stateFiles: [string, ...string[]];
  companionFile?: string;
  /** Globs for the other files there that only Comet writes. */
  generated: string[];
  /** The documents of a change, by the names that guidance and `artifacts` use for them. */
  artifacts(folder: string, state: ChangeState): Record<string, string>;
  /** The files and folders that the requirements are read from. */
  requirementSources(site: Site): string[];

  /** What to write when a task is returned. A workflow that has this asks its workers for notes. */
  summarise?(site: Site, account: Account): Promise<Write[]>;
  /** What to write in the change's documents when a delegated task has been merged. */
  taskDone?(site: Site, task: string): Promise<Write[]>;

  // The rest load parsers that `status` can do without.
  /** Writes nothing, unless told to `remember` its work for later calls. */
  readRequirements(site: Site, options?: { remember: boolean }): Promise<Requirements>;
  /** Readers for the facts that only its own gates ask for. */
  readOwnFact?<Name extends keyof OwnFacts>(name: Name, site: Site, fact: ReadFact): Promise<OwnFacts[Name]>;
  revisions(site: Site, fact: ReadFact, archiveName: string): Promise<Revision[]>;
  load(stored: Stored, project: Project): Promise<Decoded | Refusal>;
  /** `before` is the change as it was read, in the folder where it still lies. */
  save(
    site: Site,
    before: (Stored & Site) | null,
    events: string[],
  ): Promise<Omit<Stored, 'path'> & { generated: Write[] }>;
}

export function stepOf(workflow: Definition, state: ChangeState, project: Project): Step {
  const phase = workflow.phases[state.phase];
  if (!phase) throw new Error(`workflow ${workflow.id} has no phase ${state.phase}`);
  return phase.step(state, project);
}
