import type { Refusal } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Decoded } from '../definition.ts';
import { decodeAs, encodeAs, type Format } from '../state-file.ts';

const FORMAT: Format = { schema: 'comet-harness.flow.v1', extras: () => ({}) };

export function encodeState(folder: string, state: ChangeState): ReturnType<typeof encodeAs> {
  return encodeAs(FORMAT, folder, state);
}

export function decodeState(path: string, text: string, phases: string[]): Decoded | Refusal {
  return decodeAs(FORMAT, path, text, phases);
}
