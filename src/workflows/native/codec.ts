import { dump } from 'js-yaml';
import * as v from 'valibot';
import { conformYaml, parseYaml } from '../../documents/yaml.ts';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { type ChangeState, stateSchema } from '../../engine/state.ts';
import type { Project } from '../../store/project.ts';
import type { Write } from '../../store/transaction.ts';
import type { Decoded } from '../definition.ts';
import { renderReport } from '../report.ts';
import { sealOf } from '../seal.ts';
import { BRIEF, REPORT } from './files.ts';
import { importState } from './import-state.ts';

const SCHEMA = 'comet-harness.native.v1';
const IMPORTED = ['comet.native.v3', 'comet.native.v4'];

export function encodeState(folder: string, state: ChangeState): { text: string; companion: null; generated: Write[] } {
  const hasReport = state.history.length > 0;
  // The extra keys are for readers of comet.native.v4, and are ignored on the way back in.
  const record = {
    schema: SCHEMA,
    ...state,
    brief: BRIEF,
    verification_result: state.verification?.verdict ?? 'pending',
    verification_report: hasReport ? REPORT : null,
    seal: sealOf(state),
  };
  const generated = hasReport ? [{ path: `${folder}/${REPORT}`, text: renderReport(state) }] : [];
  return { text: dump(record, { lineWidth: -1, noRefs: true, skipInvalid: true }), companion: null, generated };
}

export function decodeState(path: string, text: string, phases: string[], project: Project): Decoded | Refusal {
  const parsed = parseYaml(path, text);
  if (isRefusal(parsed)) return parsed;
  const head = conformYaml(v.looseObject({ schema: v.string(), phase: v.picklist(phases) }), parsed.data, path, text);
  const name = (parsed.data as { schema?: unknown }).schema;
  if (typeof name === 'string' && name !== SCHEMA && !IMPORTED.includes(name)) {
    return refuse('gate', { id: 'schema-unknown', params: { schema: name }, path, line: 1 });
  }
  if (isRefusal(head)) return head;
  if (name !== SCHEMA) return importState(head.value, path, text, project);

  const { schema, brief, verification_result, verification_report, seal, ...record } = head.value;
  const checked = conformYaml(stateSchema, record, path, text);
  if (isRefusal(checked)) return checked;
  return { state: checked.value, origin: seal === sealOf(record) ? 'sealed' : 'edited' };
}
