import { readRuntime, signature, writeRuntime } from './files.ts';
import { RUNTIME } from './paths.ts';

/** What this process computed last under each name. A command asks for the same at several of its steps. Nobody may alter it. */
const computed = new Map<string, { key: string; result: unknown }>();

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
  const earlier = computed.get(name);
  const result = earlier?.key === key ? (earlier.result as Result) : await compute();
  computed.set(name, { key, result });
  if (keep) writeRuntime(root, file, { key, result });
  return result;
}
