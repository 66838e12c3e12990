import type { MessageId } from '../../content/index.ts';
import { type Message, message } from '../engine/finding.ts';
import type { Assurance, ChangeState, Item } from '../engine/state.ts';
import { VERIFIER_AGENT } from '../guard/events.ts';
import { readRuntime } from '../store/files.ts';
import { DURATIONS } from '../store/paths.ts';
import type { Project } from '../store/project.ts';
import { caveatsOf } from '../workflows/check-notes.ts';
import { stepOf } from '../workflows/definition.ts';
import { leftByTasks } from '../workflows/delegation-step.ts';
import { judgedByUser } from '../workflows/gates/judgement.ts';
import { riskLines } from '../workflows/risks.ts';
import { type Finishing, type FinishRequest, finishCommand, finishOf } from './finish/record.ts';
import { localFiles, type Place } from './place.ts';
import { ask, type Continuation, proceed, type Remarks, type Report } from './report.ts';

const WORTH_MENTIONING_MS = 10_000;

const ARCHIVED = {
  'runtime-launched': 'at-archived',
  'host-attested': 'at-archived',
  'skill-coordinated': 'at-archived-accepted',
  'checks-only': 'at-archived-unjudged',
  'user-confirmed-degraded': 'at-archived-unjudged',
} satisfies Record<Assurance, MessageId>;

function worded({ wording }: Place['workflow'], asked: Continuation): Continuation {
  const options = asked.options?.map((each) => ({ ...each, label: wording?.(asked.action, each.id) ?? each.label }));
  return { ...asked, question: wording?.(asked.action) ?? asked.question, options };
}

export function itemLines(items: readonly Item[]): Message[] {
  return items.map(({ id, text, result, reason }) =>
    result === 'pending'
      ? message('item', { id, text })
      : message('item-judged', { id, text, result, reason: reason ?? '' }),
  );
}

export function standingOf({ name, workflow }: Place, state: ChangeState): NonNullable<Report['change']> {
  const { phase, status, state_version: stateVersion, paused } = state;
  return { name, workflow: workflow.id, phase, status, stateVersion, ...(paused && { paused }) };
}

/** Where a change stands and what comes next. It is read off the state, so `status` and `next` always agree. */
export function reportOn(
  project: Project,
  place: Place,
  state: ChangeState,
  { findings = [], refused, remedy, awaitsGo, from }: Remarks = {},
): Report {
  const { name, workflow, folder } = place;
  const artifacts: Record<string, string> = {
    changeDir: folder,
    ...workflow.artifacts(folder, state),
    statePath: place.statePath,
    runtimeDir: place.runtime,
  };
  const reportAt = artifacts.reportPath ? [message('report-at', { path: artifacts.reportPath })] : [];
  const status = remedy ? 'blocked' : state.status;
  const report: Report = {
    summary: message(state.paused ? 'at-paused' : `at-${status}`, { name, phase: state.phase }),
    language: state.language,
    refused,
    findings,
    artifacts,
    change: { ...standingOf(place, state), status },
  };
  if (state.status === 'done') return { ...report, ...outcomeOf(project, place, state, reportAt) };
  if (remedy) return { ...report, continuation: { ...proceed('resolve-blocker', remedy), disposition: 'blocked' } };
  if (state.paused) return { ...report, continuation: proceed('resume', ['next', name]) };

  if (awaitsGo) {
    const options = [{ id: 'continue', label: message('option-confirm'), commandArgs: ['comet', 'next', name] }];
    const question = message('ask-manual-transition', { phase: state.phase });
    return { ...report, continuation: { ...ask('manual-transition', [], [], []), question, options } };
  }

  const judged = state.acceptance.some(({ result }) => result !== 'pending');
  if (state.question) {
    const { id, details, options } = state.question;
    const items = state.confirmed ? [] : itemLines(state.acceptance.filter(({ id }) => id.startsWith('A')));
    return {
      ...report,
      acceptance: state.acceptance,
      continuation: worded(
        workflow,
        ask(id, [...items, ...details, ...(id === 'confirm-archive' ? reportAt : [])], options, ['next', name]),
      ),
    };
  }
  const step = stepOf(workflow, state, project);
  const places = { ...artifacts, ...placeholders(project, place), name };
  const isNew = from && !refused && stepOf(workflow, from, project).action !== step.action;
  const guidance = (
    findings.length && !isNew ? step.reminder : [...step.guidance, ...lastDuration(project, step.args)]
  ).map(({ id, params }) => message(id, { ...places, ...params }));
  return {
    ...report,
    data: step.data,
    ...(judged && { acceptance: state.acceptance }),
    continuation: proceed(step.action, ['next', name, ...step.args], guidance),
  };
}

/** How a change that is over went, and what is left to do with its branch. */
function outcomeOf(project: Project, place: Place, state: ChangeState, reportAt: Message[]): Report {
  const { name, folder } = place;
  const { verification, acceptance } = state;
  const unverified = acceptance.filter(({ result }) => result === 'unverified').length;
  const verified = verification && (unverified ? 'at-archived-unverified' : ARCHIVED[verification.assurance]);
  const summary = state.cancelled ? 'at-cancelled' : place.retired ? (verified ?? 'at-done') : 'at-unmoved';
  const params = {
    name,
    folder,
    count: unverified || acceptance.filter(({ result }) => result === 'passed').length,
    checks: state.checks.filter(({ status }) => status === 'passed').length,
  };
  const finishing = finishOf(project.root, state);
  const continuation = afterArchive(name, finishing);
  // The summary counts what passed, and would alone make too good an impression.
  const caveats = [...riskLines(state), ...state.checks.flatMap(caveatsOf), ...judgedByUser(acceptance)];
  const details = [
    ...caveats,
    ...(caveats.length && verification ? reportAt : []),
    ...leftByTasks(state, project.root),
    ...(finishing?.outcome ?? (state.cancelled || finishing ? [] : [message('not-committed')])),
  ];
  return { summary: message(summary, params), acceptance, details, continuation };
}

export function askFinish(
  name: string,
  { ways, branch, target, remote, command }: Finishing,
  wish?: FinishRequest,
): Continuation {
  const params = { branch: branch ?? '', target: target ?? '', remote: remote ?? '' };
  const shown = command && ways.includes('pull-request') ? [message('finish-command', { command })] : [];
  return {
    ...ask('finish', shown, [], []),
    question: message('ask-finish', params),
    options: ways.map((id) => ({
      id,
      label: message(`finish-by-${id}`, params),
      commandArgs: ['comet', ...finishCommand(name, wish?.way === id ? wish : { way: id })],
    })),
  };
}

function afterArchive(name: string, finishing: Finishing | null): Continuation {
  if (!finishing || finishing.outcome)
    return { disposition: 'done', action: 'none', instructions: [], commandArgs: null };
  const { chosen } = finishing;
  return chosen ? proceed('finish', finishCommand(name, { way: chosen.way })) : askFinish(name, finishing);
}

function placeholders({ config }: Project, place: Place): Record<string, string> {
  return {
    canonicalDir: place.workflow.layout(config).specs ?? '',
    agent: VERIFIER_AGENT,
    packet: localFiles(place).packet,
    runtime: place.runtime,
  };
}

/** An agent that knows how long the handoff takes can give its shell the time. */
function lastDuration({ root }: Project, args: string[]): Message[] {
  if (!args.includes('--summary')) return [];
  const total = readRuntime<Record<string, number>>(root, DURATIONS);
  const ms = Object.entries(total ?? {}).reduce(
    (sum, [key, each]) => sum + (/^(?:check|proof|verifier)/.test(key) ? each : 0),
    0,
  );
  return ms >= WORTH_MENTIONING_MS ? [message('last-took', { seconds: Math.ceil(ms / 1000) })] : [];
}
