import * as v from 'valibot';
import { conform } from '../../documents/conform.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withFields } from '../../engine/transitions.ts';
import { readFile } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { MACHINE, SETTABLE } from '../../workflows/classic/fields.ts';
import { readFlat } from '../../workflows/classic/load.ts';
import { flatValues } from '../../workflows/classic/save.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import type { Target } from '../amend-change.ts';
import type { Context } from '../context.ts';
import type { Change } from '../load-change.ts';
import { proceed, type Report } from '../report.ts';
import { amendClassic } from './amend.ts';
import { bareReport, classicChange } from './inspect.ts';

type Fields = ChangeState['fields'];

const LITERALS = new Map(Object.entries({ null: null, true: true, false: false }));

function unknownField(field: string, known: object): Finding[] {
  return Object.hasOwn(known, field) ? [] : [message('field-unknown', { field, known: Object.keys(known).join(', ') })];
}

export async function getFields(
  project: Project,
  name: string | undefined,
  fields: string[],
): Promise<Report | Refusal> {
  const unknown = fields.flatMap((field) => unknownField(field, { ...SETTABLE, ...MACHINE }));
  if (unknown.length) return refuse('usage', ...unknown);
  const change = await classicChange(project, name);
  if ('summary' in change) return change;
  const flat = readFlat(change.statePath, readFile(project.root, change.statePath) ?? '');
  if (isRefusal(flat)) return flat;
  // An active change is what Comet can vouch for, which is less than another tool's file may claim.
  const all: Record<string, unknown> = { ...flat, ...(change.state.status !== 'done' && flatValues(change.state)) };
  const values = fields.map((field) => [field, all[field] ?? null] as const);
  const lines = values.map(([field, value]) => (fields.length > 1 ? `${field}: ${value}` : String(value)));
  return bareReport(change, lines.join('\n'), { fields: Object.fromEntries(values) });
}

/** `words` are fields and their values in turn. All are set, or none. */
export async function setFields(context: Context, target: Target, words: string[]): Promise<Report | Refusal> {
  const values = parseSettings(words);
  if (isRefusal(values)) return values;
  const { language, ...fields } = values;
  const { report, state } = await amendClassic(context, target, async (before) => {
    const findings = objections(context.project, before, fields);
    if (findings.length) return refuse('gate', ...findings);
    const spoken = { ...before.state, language: (language as ChangeState['language']) ?? before.state.language };
    return {
      commit: { state: withFields(spoken, fields), events: ['fields-set'] },
      // An open question may be about the old values, which only the gates can tell.
      continuation: proceed('continue', ['next', before.name]),
    };
  });
  if (!state) return report;
  const shown = Object.entries(values).map(([field, value]) => `${field}: ${value}`);
  return {
    ...report,
    summary: message('fields-set', { name: state.name, fields: shown.join(', ') }),
    data: { fields: values },
  };
}

function parseSettings(words: string[]): Fields | Refusal {
  const values: Fields = {};
  for (let index = 0; index < words.length; index += 2) {
    const [field = '', word] = words.slice(index);
    if (Object.hasOwn(MACHINE, field)) return refuse('gate', message('field-machine', { field }));
    const unknown = unknownField(field, SETTABLE);
    if (unknown.length) return refuse('usage', ...unknown);
    if (word === undefined) return refuse('usage', message('field-needs-value', { field }));
    const own = SETTABLE[field as keyof typeof SETTABLE];
    const schema = field === 'language' ? v.picklist(['en', 'zh-CN']) : v.nullable(own);
    // "true" is a boolean where the field takes one, and a command where it takes text.
    const value = LITERALS.has(word) && v.is(schema, LITERALS.get(word)) ? LITERALS.get(word) : word;
    const checked = conform(v.object({ [field]: schema }), { [field]: value });
    if (isRefusal(checked)) return { ...checked, refused: 'usage' };
    Object.assign(values, checked.value);
  }
  return values;
}

/** Modes need no objection: they are part of the requirements, so the gates have a change of them confirmed. */
function objections({ config }: Project, { state, folder }: Change, fields: Fields): Finding[] {
  const { isolation, change_branch: branch } = state.workspace;
  const findings: Finding[] = [];
  if (fields.build_pause === null && state.question?.id === 'confirm-plan')
    findings.push(message('field-asked', { field: 'build_pause' }));
  if (branch && isolation !== 'current' && 'isolation' in fields && fields.isolation !== isolation)
    findings.push(message('field-isolated', { isolation, branch }));
  // Comet writes front matter into these two, so they may not name source, set-up or another change's files.
  const closed = WORKFLOWS.flatMap((workflow) => workflow.layout(config).owned);
  const isDocument = (path: string): boolean =>
    path.startsWith(`${folder}/`)
      ? /^(?!proposal\.md|tasks\.md)[^/]+\.md$/.test(path.slice(folder.length + 1))
      : /^docs\/.+\.md$/.test(path) && !closed.some((each) => path.toLowerCase().startsWith(`${each.toLowerCase()}/`));
  for (const field of ['design_doc', 'plan']) {
    if (fields[field] && !isDocument(String(fields[field]))) findings.push(message('field-not-document', { field }));
  }
  return findings;
}
