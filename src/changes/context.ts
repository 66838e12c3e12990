import type { Message } from '../engine/finding.ts';
import type { Sight } from '../evidence/sight.ts';
import type { Caller } from '../hosts/caller.ts';
import type { Project } from '../store/project.ts';

/** What every use case is given. */
export interface Context {
  project: Project;
  caller: Caller;
  /** Left out by a process that lives on, where each gatherer must look for itself. */
  sight?: Sight;
  /** Says that slow work has begun, and how long it took last time. The function returned says that it has ended. */
  progress(work: Message, expectedMs: number | undefined): () => void;
}
