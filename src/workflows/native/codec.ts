import type { Refusal } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Project } from '../../store/project.ts';
import type { Decoded } from '../definition.ts';
import { REPORT } from '../file-names.ts';
import { decodeAs, encodeAs, type Format } from '../state-file.ts';
import { BRIEF } from './files.ts';
import { importState } from './import-state.ts';

const FORMAT: Format = {
  schema: 'comet-harness.native.v1',
  // For readers of comet.native.v4.
  extras: ({ verification, history }) => ({
    brief: BRIEF,
    verification_result: verification?.verdict ?? 'pending',
    verification_report: history.length ? REPORT : null,
  }),
};

export function encodeState(folder: string, state: ChangeState): ReturnType<typeof encodeAs> {
  return encodeAs(FORMAT, folder, state);
}

export function decodeState(path: string, text: string, phases: string[], project: Project): Decoded | Refusal {
  const read = (data: unknown): Decoded | Refusal => importState(data, path, text, project);
  return decodeAs({ ...FORMAT, imports: { 'comet.native.v3': read, 'comet.native.v4': read } }, path, text, phases);
}
