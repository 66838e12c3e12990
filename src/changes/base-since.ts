import { message, type Refusal, refuse } from '../engine/finding.ts';
import type { Versions } from '../engine/state.ts';
import { commitOf, sinceParting } from '../store/refs.ts';

/** A base from which all that the branch has committed since it parted from a ref is in the scope. */
export async function baseSince(root: string, ref: string): Promise<{ base: string; base_pins: Versions } | Refusal> {
  const [head, other] = [await commitOf(root, 'HEAD'), await commitOf(root, ref)];
  const edits = head && other && (await sinceParting(root, head, other));
  if (!edits) return refuse('usage', message('since-unknown', { ref }));
  return { base: head, base_pins: Object.fromEntries(edits.map(({ path, from }) => [path, from])) };
}
