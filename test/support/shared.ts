import path from 'node:path';

/** A path in the folder of public test files, which is no part of this repository. */
export function shared(...parts) {
  if (!process.env.COMET_SHARED) throw new Error('Set COMET_SHARED to the folder that holds corpus/.');
  return path.resolve(process.env.COMET_SHARED, ...parts);
}
