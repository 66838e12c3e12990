import type { Route, RouteNode } from '../../documents/protocol-route.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withFields } from '../../engine/transitions.ts';

/** What a protocol keeps in the state's `fields`. */
interface Progress {
  /** The phase that Comet last began. */
  at: string | null;
  /** The nodes that the work has passed on its way here, separated by spaces. */
  trail: string | null;
  /** The hashes of the artifacts in the change's folder when the audit last held, as JSON. */
  audited: string | null;
  /** Whether this phase's work is handed off, and one hash of those artifacts at the last handoff. */
  submitted: boolean | null;
  handed: string | null;
  /** What the user said with the answer that led here. */
  note: string | null;
}

export const progressOf = ({ fields }: ChangeState): Partial<Progress> => fields;

export const withProgress = (state: ChangeState, progress: Partial<Progress>): ChangeState =>
  withFields(state, progress);

export const trailOf = (state: ChangeState): string[] => progressOf(state).trail?.split(' ').filter(Boolean) ?? [];

export function passedNodes({ nodes }: Route, state: ChangeState): RouteNode[] {
  return trailOf(state).flatMap((passed) => nodes.find(({ id }) => id === passed) ?? []);
}
