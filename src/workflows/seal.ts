import { digest } from '../engine/digest.ts';
import { stateSchema } from '../engine/state.ts';

/** Tells a state that Comet wrote, on any machine, from one edited by other means. It stops mistakes, not forgers. */
export function sealOf(record: Record<string, unknown>): string {
  const keys = Object.keys(stateSchema.entries).filter((key) => key in record);
  return digest(keys.sort().map((key) => [key, record[key]]));
}
