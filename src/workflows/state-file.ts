import { dump } from 'js-yaml';
import * as v from 'valibot';
import { conflictIn } from '../documents/merge-conflict.ts';
import { conformYaml, parseYaml } from '../documents/yaml.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { type ChangeState, stateSchema } from '../engine/state.ts';
import type { Write } from '../store/transaction.ts';
import type { Decoded, Definition } from './definition.ts';
import { REPORT } from './file-names.ts';
import { renderReport } from './report.ts';
import { sealOf } from './seal.ts';

/** A state that is one sealed YAML file, with its report beside it. */
export interface Format {
  schema: string;
  /** Keys for other tools' readers. They are ignored on the way back in. */
  extras(state: ChangeState): Record<string, unknown>;
  /** Readers of other tools' schemas. */
  imports?: Record<string, (data: unknown) => Decoded | Refusal>;
}

export function encodeAs(
  { schema, extras }: Format,
  folder: string,
  state: ChangeState,
): { text: string; companion: null; generated: Write[] } {
  const record = { schema, ...state, ...extras(state), seal: sealOf(state) };
  const generated = state.history.length ? [{ path: `${folder}/${REPORT}`, text: renderReport(state) }] : [];
  return { text: dump(record, { lineWidth: -1, noRefs: true, skipInvalid: true }), companion: null, generated };
}

const HEAD =
  /^schema: comet-harness\.(\w+)\.v1\r?\n(?:.+\r?\n){2}phase: ([\w-]+)\r?\nstatus: done\r?\nstate_version: \d+\r?\npaused: (true|false)\r?\narchived: (true|false)\r?\ncancelled: (true|false)\r?\n/;
const SEAL = /\nseal: '?[\da-f]{64}'?\s*$/;

/** What a finished change's state begins with. Null unless it begins and ends as `encodeAs` writes it, with no conflict between. */
export function decodeHead(text: string, { id, phases }: Definition): Partial<ChangeState> | null {
  const [, workflow, phase = '', ...flags] = HEAD.exec(text) ?? [];
  if (workflow !== id || !Object.hasOwn(phases, phase) || !SEAL.test(text.slice(-100)) || conflictIn(text)) return null;
  const [paused = false, archived = false, cancelled = false] = flags.map((flag) => flag === 'true');
  return { phase, status: 'done', paused, archived, cancelled };
}

export function decodeAs(format: Format, path: string, text: string, phases: string[]): Decoded | Refusal {
  const parsed = parseYaml(path, text);
  if (isRefusal(parsed)) return parsed;
  const head = conformYaml(v.looseObject({ schema: v.string(), phase: v.picklist(phases) }), parsed.data, path, text);
  const name = (parsed.data as { schema?: unknown }).schema;
  const imported = Object.entries(format.imports ?? {}).find(([schema]) => schema === name)?.[1];
  if (typeof name === 'string' && name !== format.schema && !imported) {
    return refuse('gate', { id: 'schema-unknown', params: { schema: name }, path, line: 1 });
  }
  if (isRefusal(head)) return head;
  if (imported) return imported(head.value);

  const { schema, seal, ...record } = head.value;
  const checked = conformYaml(stateSchema, record, path, text);
  if (isRefusal(checked)) return checked;
  const state = checked.value;
  for (const key of Object.keys(format.extras(state))) delete state[key];
  return { state, origin: seal === sealOf(record) ? 'sealed' : 'edited' };
}
