import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Context } from './context.ts';
import { type Gatherer, gatherer } from './gather.ts';
import type { Place } from './place.ts';

/** Lends a gatherer that leaves nothing behind, not even in git's object store. */
export async function withDryGatherer<Result>(
  context: Context,
  place: Place,
  use: (facts: Gatherer) => Promise<Result>,
): Promise<Result> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-'));
  try {
    return await use(gatherer(context, place, path.join(scratch, 'objects')));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
