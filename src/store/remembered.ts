import { parseRuntime, readFile, signature, writeRuntime } from './files.ts';
import { RUNTIME } from './paths.ts';

/** What this process had last under each name. A command asks for the same at several of its steps. */
const computed = new Map<string, { key: string; result: unknown; keptIn: string | null }>();

/**
 * The result of a costly pure function of JSON data, reused while the input is the same byte for byte.
 * It holds only for this copy of Comet: another version may compute differently, and a clone cannot supply one.
 * Every caller gets the same object, so `compute` gives it a `Shared` type.
 */
export async function remembered<Result>(
  root: string,
  name: string,
  input: unknown,
  compute: () => Promise<Result>,
  keep: boolean,
): Promise<Result> {
  const file = `${RUNTIME}/remembered/${name}.json`;
  const subject = [signature(__dirname, 'main.cjs'), input];
  // The file is this list with the result added, so the input is compared as text and never parsed.
  const key = `${JSON.stringify(subject).slice(0, -1)},`;
  const earlier = computed.get(name);
  const known = earlier?.key === key ? earlier : null;
  if (known && (!keep || known.keptIn === root)) return known.result as Result;
  const text = readFile(root, file);
  const stored = text?.startsWith(key) && text.endsWith(']') ? parseRuntime<Result>(text.slice(key.length, -1)) : null;
  const result = stored ?? (known?.result as Result | undefined) ?? (await compute());
  if (keep && !stored) writeRuntime(root, file, [...subject, result]);
  computed.set(name, { key, result, keptIn: keep || stored ? root : null });
  return result;
}
