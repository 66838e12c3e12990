import path from 'node:path';
import { withTemporaryFolder } from '../store/temporary-folder.ts';
import type { Context } from './context.ts';
import { type Gatherer, gatherer } from './gather.ts';
import type { Place } from './place.ts';

/** Lends a gatherer that leaves nothing behind, not even in git's object store. */
export function withDryGatherer<Result>(
  context: Context,
  place: Place,
  use: (facts: Gatherer) => Promise<Result>,
): Promise<Result> {
  return withTemporaryFolder('comet-dry-', (scratch) => use(gatherer(context, place, path.join(scratch, 'objects'))));
}
