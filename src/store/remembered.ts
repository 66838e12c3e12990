import { readRuntime, signature, writeRuntime } from './files.ts';
import { RUNTIME } from './paths.ts';

/**
 * The result of a costly pure function of JSON data, reused while the input is the same byte for byte.
 * It holds only for this copy of Comet: another version may compute differently, and a clone cannot supply one.
 */
export async function remembered<Result>(
  root: string,
  name: string,
  input: unknown,
  compute: () => Promise<Result>,
  keep: boolean,
): Promise<Result> {
  const file = `${RUNTIME}/remembered/${name}.json`;
  const key = JSON.stringify([signature(__dirname, 'main.cjs'), input]);
  const last = readRuntime<{ key: string; result: Result }>(root, file);
  if (last?.key === key) return last.result;
  const result = await compute();
  if (keep) writeRuntime(root, file, { key, result });
  return result;
}
