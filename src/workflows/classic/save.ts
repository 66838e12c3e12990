import path from 'node:path';
import { withValues } from '../../documents/flat-yaml.ts';
import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { readFile } from '../../store/files.ts';
import type { Write } from '../../store/transaction.ts';
import type { Definition } from '../definition.ts';
import { renderReport } from '../report.ts';
import { sealOf } from '../seal.ts';
import { SETTABLE } from './fields.ts';
import { classicArtifacts, STATE_EVENTS } from './files.ts';
import { machineValues } from './flat-values.ts';
import { lightChecks } from './light-checks.ts';
import { readFlat, SCHEMA } from './load.ts';

/** Keys that old changes have, and that a new file can do without. */
const RARE = ['direct_override', 'build_command', 'verify_command'];

/** The engine's events under Classic's names, each with the phase that it leaves and the one that it enters. */
const TRANSITIONS: Record<string, [event: string, from?: string, to?: string]> = {
  'open-complete': ['open-complete', 'open'],
  'design-complete': ['design-complete', 'design', 'build'],
  'handed-off': ['build-complete', 'build', 'verify'],
  'verify-complete': ['verify-pass', 'verify', 'archive'],
  'checks-failed': ['verify-fail', 'verify', 'build'],
  'verdict-fail': ['verify-fail', 'verify', 'build'],
  'verify-fail': ['verify-fail', 'verify', 'build'],
  'archive-reopen': ['archive-reopen'],
  'confirm-archive-answered': ['archive-confirm'],
  'preset-escalate': ['preset-escalate'],
  archived: ['archived'],
  rebind: ['rebind'],
};

export const saveClassic: Definition['save'] = async ({ project, folder, state }, before, events) => {
  const { reportPath } = classicArtifacts(folder, state);
  const hasReport = state.history.length > 0;
  const values = { ...flatValues(state), verification_report: hasReport ? reportPath : null };
  // A file that no longer parses is being restored, and has been set aside whole.
  const base = before && !isRefusal(readFlat(before.path, before.text)) ? before.text : '';

  const old = parseJson(before?.companion ?? '{}');
  const runState = {
    runId: `${state.name}@${state.created_at}`,
    skill: 'comet-classic',
    ...(isRefusal(old) ? {} : (old.data as object)),
    currentStep: state.status === 'done' ? 'completed' : `${state.fields.workflow}.${state.phase}`,
    status: state.status === 'done' ? 'completed' : state.question ? 'waiting' : 'running',
    iteration: state.loop.iteration,
    pending: state.question?.id ?? null,
    comet: { schema: SCHEMA, state, seal: sealOf(state) },
  };

  const toChange = `${path.posix.relative(path.posix.dirname(reportPath), folder) || '.'}/`;
  const generated: Write[] = hasReport
    ? [{ path: reportPath, text: renderReport(state, lightChecks(state), toChange) }]
    : [];
  const lines = before ? transitionLines(before.state, state, events) : '';
  if (before && lines) {
    const log = readFile(project.root, `${before.folder}/${STATE_EVENTS}`) ?? '';
    generated.push({ path: `${folder}/${STATE_EVENTS}`, text: log.replace(/(?<=[^\n])$/, '\n') + lines });
  }
  return { text: withValues(base, values), companion: `${JSON.stringify(runState, null, 2)}\n`, generated };
};

export function flatValues(state: ChangeState): ChangeState['fields'] {
  const settings = Object.keys(SETTABLE).map((key) => [key, state.fields[key] ?? null] as const);
  const { workflow = null, phase = null, ...machine } = machineValues(state);
  return {
    workflow,
    phase,
    ...Object.fromEntries(settings.filter(([key, value]) => value !== null || !RARE.includes(key))),
    language: state.language,
    isolation: state.fields.isolation ?? (state.workspace.change_branch && state.workspace.isolation),
    ...machine,
  };
}

function transitionLines(before: ChangeState, after: ChangeState, events: string[]): string {
  const camel = (state: ChangeState, phase = state.phase): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries({ ...flatValues(state), phase }).map(([key, value]) => [
        key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
        value,
      ]),
    );
  const lines = events.map((name) => {
    const [event, fromPhase, toPhase] = TRANSITIONS[name] ?? [];
    if (!event || (event === 'archive-confirm' && !after.archived)) return '';
    const [from, to] = [camel(before, fromPhase), camel(after, toPhase)];
    const effects = Object.keys(to).flatMap((field) =>
      from[field] === to[field] ? [] : { field, from: from[field] ?? null, to: to[field] },
    );
    const timestamp = new Date().toISOString();
    return `${JSON.stringify({ schemaVersion: 1, timestamp, change: after.name, event, source: 'comet-state', from, to, effects })}\n`;
  });
  return lines.join('');
}
